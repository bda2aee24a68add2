"""O or 0, l, I or 1: the recogniser goes by the neighbours, which is no help in a code. These modules go by the ink."""
