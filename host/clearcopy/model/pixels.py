"""Pictures in memory. This module is apart from the others because it needs NumPy."""

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]  # row by row; 255 is white
