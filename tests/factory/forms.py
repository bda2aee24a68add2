"""Small forms and contracts, drawn piece by piece."""

import cv2
import numpy as np
import pymupdf

from tests.factory import pictures

SIZE, LEFT, TOP, PITCH = 11, 40, 60, 14
BLACK = (0, 0, 0)
CLAUSE = (
    "The Tenant shall not be entitled to sublet the premises to Jane Sample",
    "or to any other person, and shall pay the rent on the first day of each",
    "month to the Landlord.",
)


class Paper:
    def __init__(self, *lines, pdf=None, height=260):
        self.document = pymupdf.open(stream=pdf) if pdf else pymupdf.open()
        self.page = self.document[0] if pdf else self.document.new_page(width=440, height=height)
        for row, line in enumerate(lines):
            self.write(line, LEFT, TOP + PITCH * row)

    def write(self, text, x, y, size=SIZE, font="helv", colour=BLACK):
        """Returns where the text ends."""
        self.page.insert_text((x, y), text, fontsize=size, fontname=font, color=colour)
        return x + pymupdf.get_text_length(text, font, size)

    def place(self, words):
        """From a little above their capitals to a little below their baseline."""
        box = self.page.search_for(words)[0]
        baseline = box.y1 - 0.299 * SIZE
        return pymupdf.Rect(box.x0, baseline - 0.8 * SIZE, box.x1, baseline + 0.2 * SIZE)

    def line(self, x0, x1, y, width=0.6):
        self.page.draw_line((x0, y), (x1, y), width=width)

    def line_along(self, words, height, beyond=0):
        """`height` is in ems above their baseline."""
        box = self.place(words)
        self.line(box.x0 - beyond, box.x1 + beyond, box.y1 - (0.2 + height) * SIZE)

    def fill(self, box, colour=BLACK):
        self.page.draw_rect(box, color=None, fill=colour, width=0)

    def frame(self, *box):
        self.page.draw_rect(box, width=0.7)

    def option(self, label, x, y, mark="", is_round=False):
        """A drawn box with its label. `mark` is "cross", "tick", "dot", or a letter to type into it."""
        if is_round:
            self.page.draw_circle((x + 5, y - 4), 5, width=0.7)
        else:
            self.frame(x, y - 9, x + 10, y + 1)
        if mark == "cross":
            self.page.draw_line((x, y - 9), (x + 10, y + 1))
            self.page.draw_line((x, y + 1), (x + 10, y - 9))
        elif mark == "tick":
            self.page.draw_polyline([(x + 2, y - 4), (x + 4.5, y - 1), (x + 12, y - 12)], width=1.2)
        elif mark == "dot":
            self.page.draw_circle((x + 5, y - 4), 2.4, fill=BLACK, width=0)
        elif mark:
            self.write(mark, x + 2, y - 0.8, size=9)
        self.write(label, x + 16, y)

    def field(self, box, value, kind=pymupdf.PDF_WIDGET_TYPE_TEXT, **properties):
        widget = pymupdf.Widget()
        widget.rect, widget.field_type, widget.field_value = pymupdf.Rect(box), kind, value
        widget.field_name, widget.text_fontsize = f"at {box[0]} {box[1]}", 10
        widget.border_width, widget.border_color = 0.7, BLACK
        for name, setting in properties.items():
            setattr(widget, name, setting)
        self.page.add_widget(widget)

    def pdf(self):
        return self.document.tobytes()

    def flattened(self):
        copy = pymupdf.open(stream=self.pdf())
        copy.bake()
        return copy.tobytes()

    def scan(self, tilt=0.0):
        picture = pictures.of_page(pymupdf.open(stream=self.pdf())[0], dpi=200)
        height, width = picture.shape
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), tilt, 1)
        tilted = cv2.GaussianBlur(cv2.warpAffine(picture, turn, (width, height), borderValue=255), (0, 0), 0.6)
        grain = np.random.default_rng(0).normal(0, 4, picture.shape)
        return pictures.as_pdf((0.9 * tilted + 10 + grain).clip(0, 255).astype(np.uint8), dpi=200)


def turned(pdf, degrees):
    document = pymupdf.open(stream=pdf)
    document[0].set_rotation(degrees)
    return document.tobytes()
