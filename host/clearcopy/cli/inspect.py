def inspect(): pass
