"""New PDFs made of the pages of others. qpdf copies what a page draws; these modules carry what is tied to it."""
