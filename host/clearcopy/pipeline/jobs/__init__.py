"""What a worker can be asked to do. The calling process imports these too, so heavy imports wait for the call."""
