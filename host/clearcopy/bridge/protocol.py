"""What the extension asks of the host, and what it gets back. The extension's types are generated from these models.

Within one version, commands, optional fields and error codes are only ever added.
"""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SerializeAsAny

from clearcopy.messages.missing_language import worded_for_browser
from clearcopy.model.diagnosis import PageDiagnosis
from clearcopy.model.geometry import Box
from clearcopy.model.page import Ocr
from clearcopy.model.passage import AsideKind
from clearcopy.selection.view_text import TextLine

VERSION = 1
# Set for a browser that `clearcopy try` starts, which hands it on to the host.
TRIAL_VARIABLE = "CLEARCOPY_TRIAL"

# Whose copies are fixed: Chromium's engine's, Firefox's, or none, in the view that shows our own text.
Viewer = Literal["pdfium", "pdfjs", "readable"]
Worded = Annotated[str, BeforeValidator(worded_for_browser)]
Warnings = list[Worded]


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True, from_attributes=True, allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Frame(Model):
    """One native message, the same in every version. A request or a reply is the frames that share an `id`.

    Their bodies, joined, are its JSON. Their attachments, joined, are a file that goes with it.
    """

    version: int
    id: int
    body: bytes
    attachment: bytes
    last: bool


class Area(Model):
    page: int
    box: Box


class Doubt(Area):
    """Code points `start` to `end` of the text may be wrong."""

    start: int
    end: int
    source: str
    confidence: float
    shape: str
    note: Worded = ""  # one of the copy's warnings, which is about this doubt
    latex: str = ""  # if it is about a formula
    mathml: str = ""


def _rising(lines: list[float]) -> list[float]:
    if any(after <= before for before, after in pairwise(lines)):
        raise ValueError("lines out of order")
    return lines


class GridLines(Model):
    """A table's lines with its outer edges, in points, on the page turned back by `angle` about its origin."""

    page: int
    columns: Annotated[list[float], Field(min_length=2), AfterValidator(_rising)]
    rows: Annotated[list[float], Field(min_length=2), AfterValidator(_rising)]
    angle: float


class Mend(Model):
    """The user's lines for the table whose outer edges were `found` there."""

    found: Box
    lines: GridLines


class CopiedCell(Model):
    """Rows and columns are those of the copy. `box` is measured as the table's lines are."""

    row: int
    col: int
    rowspan: int
    colspan: int
    text: str
    box: Box
    is_heading: bool
    is_crowded: bool  # it holds two amounts


class CopiedGrid(Model):
    """What a copy has of a table on one page."""

    lines: GridLines
    cells: list[CopiedCell]
    is_doubtful: bool


class Run(Model):
    """One item of pdf.js's text content."""

    text: str
    transform: tuple[float, float, float, float, float, float]
    width: float
    ends_line: bool


class Correction(Model):
    shape: str
    text: str
    picture: bytes


class Stretch(Model):
    """Code points `start` to `end` of a page's words, as `PageText` gives them, joined, or the glyphs at `spots`.

    With none of these it is the whole page, read yet or not.
    """

    page: int
    start: int = 0
    end: int | None = None
    spots: list[int] | None = None


class Done(Model):
    pass


class Greeting(Model):
    version: str
    max_file_bytes: int
    trial: bool = False  # the browser was started by `clearcopy try`


class Languages(Model):
    """The codes of those that Tesseract adds or, if it is missing, the command that installs it."""

    languages: list[str]
    install_tesseract: str | None
    addable: list[str] = []


class Progress(Model):
    """In bytes."""

    received: int
    size: int


class Opened(Model):
    document: int
    pages: int
    stamp: str | None


class Diagnosis(Model):
    """The pages that have been analysed so far."""

    pages: list[PageDiagnosis]


class LeftOut(Model):
    """Something that a selection of running text passed over. A `fix` with `whole` keeps it."""

    kind: AsideKind
    text: str


class Copy(Model):
    """`repaired` is false where at most spaces, line breaks and order differ from the viewer's own copy.

    `kept` is true where nothing could read the text. It is then the viewer's copy, which should stay.
    """

    text: str
    html: str
    markdown: str
    doubts: list[Doubt]
    warnings: Warnings
    missing_languages: list[str] | None = None  # the likeliest first; empty if the script is not known
    repaired: bool
    pages: list[int] = []  # where a selection was found
    kept: bool = False
    left_out: list[LeftOut] = []
    grids: list[CopiedGrid] = []
    grid_warnings: Warnings = []  # those of the warnings that are about rows and columns
    latex: str = ""  # the plain text, with its formulas in LaTeX


class Areas(Model):
    areas: list[Area]


class Backdrop(Model):
    """The picture is the reply's attachment, and covers `box`, which is measured as a table's lines are."""

    box: Box


class PageText(Model):
    lines: list[TextLine]
    warnings: Warnings


class Saved(Model):
    """The file is the reply's attachment."""

    doubtful_characters: int
    warnings: Warnings


class Pictures(Model):
    pictures: list[bytes]


class CorrectionList(Model):
    corrections: list[Correction]


class Request(Model):
    answer: ClassVar[type[Model]] = Done
    language: str = "en"


class Hello(Request):
    answer = Greeting
    type: Literal["hello"]


class Open(Request):
    """Opens the attached PDF, or the local one at a file: `address`, and starts to analyse it.

    To open a local file again, give the `stamp` of the first time: it is refused if it has changed since.
    """

    answer = Opened
    type: Literal["open"]
    viewer: Viewer
    address: str | None = None
    stamp: str | None = None
    password: str | None = Field(default=None, repr=False)


class DocumentRequest(Request):
    document: int


class ReadRequest(DocumentRequest):
    """With `ocr` "always" the text is read from the picture of the page, and with "never" no picture is read."""

    ocr: Ocr | None = None
    mends: list[Mend] = []


class Close(DocumentRequest):
    type: Literal["close"]


class ReadFile(DocumentRequest):
    """The PDF comes back as the reply's attachment."""

    type: Literal["read-file"]


class Teach(DocumentRequest):
    """Tells the host what pdf.js makes of some pages, from `first_page` on."""

    type: Literal["teach"]
    first_page: int = Field(ge=1)
    pages: list[list[Run]]


class Diagnose(DocumentRequest):
    answer = Diagnosis
    type: Literal["diagnose"]


class Fix(ReadRequest):
    """With `whole`, nothing that the selection passes over is left out.

    With `early`, pdf.js's text is still being taught, so the copy must stand in PDFium's text, letter for letter.
    """

    answer = Copy
    type: Literal["fix"]
    copied: str
    line_breaks: bool = False
    whole: bool = False
    early: bool = False


class Locate(DocumentRequest):
    """Finds the parts of pages that lie in `box`, in pixels, of the attached screenshot.

    With `seconds` it gives way to copies, and gives up after that long.
    """

    answer = Areas
    type: Literal["locate"]
    box: Box
    seconds: float | None = None


class ReadAreas(ReadRequest):
    answer = Copy
    type: Literal["read-areas"]
    areas: list[Area]
    line_breaks: bool = False


class ReadTable(ReadRequest):
    """Takes everything in the areas for one table."""

    answer = Copy
    type: Literal["read-table"]
    areas: list[Area]


class DrawAreas(DocumentRequest):
    """A PNG of the areas, at print quality, comes back as the reply's attachment."""

    type: Literal["draw-areas"]
    areas: list[Area]


class DrawPage(DocumentRequest):
    """Draws a JPEG of the page, turned so that a table at `angle` is upright, and gets ready to read it with `ocr`."""

    answer = Backdrop
    type: Literal["draw-page"]
    page: int
    angle: float
    ocr: Ocr | None = None


class ReadPage(DocumentRequest):
    answer = PageText
    type: Literal["read-page"]
    page: int


class ReadStretches(ReadRequest):
    answer = Copy
    type: Literal["read-stretches"]
    stretches: list[Stretch]
    line_breaks: bool = False


class Save(DocumentRequest):
    answer = Saved
    type: Literal["save"]
    format: Literal["pdf", "word", "text"]
    title: str


class ReadScreenshot(Request):
    """Reads `box`, in pixels, of the attached screenshot by OCR."""

    answer = Copy
    type: Literal["read-screenshot"]
    box: Box
    line_breaks: bool = False


class ShowDoubts(DocumentRequest):
    answer = Pictures
    type: Literal["show-doubts"]
    doubts: list[Doubt]


class Correct(DocumentRequest):
    """Stores what a glyph of this document reads as, wherever it is drawn."""

    type: Literal["correct"]
    shape: str
    text: str


class ListCorrections(Request):
    answer = CorrectionList
    type: Literal["list-corrections"]


class RemoveCorrection(Request):
    type: Literal["remove-correction"]
    shape: str


class ListLanguages(Request):
    answer = Languages
    type: Literal["list-languages"]


class AddLanguage(Request):
    """Downloads a language's OCR data, and answers once it can be used."""

    type: Literal["add-language"]
    code: str


class LanguageProgress(Request):
    answer = Progress
    type: Literal["language-progress"]
    code: str


class SelfTest(Request):
    """Fixes a copy from the sample and reads its scan. If either fails, the code is "installation"."""

    type: Literal["self-test"]


class Sample(Request):
    """A PDF that is broken on purpose comes back as the reply's attachment."""

    type: Literal["sample"]


class Failure(Model):
    code: str
    message: str
    missing_languages: list[str] | None = None


class Reply(Model):
    """Holds either the command's result or the reason why there is none."""

    result: SerializeAsAny[Model] | None = None
    error: Failure | None = None


Command = Annotated[
    Hello
    | Open
    | Close
    | ReadFile
    | Teach
    | Diagnose
    | Fix
    | Locate
    | ReadAreas
    | ReadTable
    | DrawAreas
    | DrawPage
    | ReadPage
    | ReadStretches
    | Save
    | ReadScreenshot
    | ShowDoubts
    | Correct
    | ListLanguages
    | AddLanguage
    | LanguageProgress
    | SelfTest
    | Sample
    | ListCorrections
    | RemoveCorrection,
    Field(discriminator="type"),
]
