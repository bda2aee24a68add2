import cv2
import numpy as np
import pytest
from clearcopy.ocr.find.black_boxes import find_black_boxes


@pytest.mark.parametrize(("left", "count"), [(504, 0), (700, 1)])
def test_an_empty_dark_cell_beside_one_with_white_letters_is_no_redaction(left, count):
    picture = np.full((400, 1200), 255, np.uint8)
    picture[100:190, 100:496] = picture[100:190, left : left + 400] = 30
    cv2.putText(picture, "May 2010", (left + 30, 165), cv2.FONT_HERSHEY_SIMPLEX, 2, 255, 6)
    assert len(find_black_boxes(picture, 200)) == count
