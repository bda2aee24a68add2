"""Lists and adds OCR languages for the set-up page."""

from clearcopy.bridge import protocol
from clearcopy.ocr.languages import download
from clearcopy.ocr.languages.catalogue import LANGUAGES
from clearcopy.pipeline.jobs.setup import added_languages
from clearcopy.worker.supervisor import Worker


class LanguageSetup:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._received: dict[str, int] = {}

    def listed(self) -> protocol.Languages:
        installed, install_command = self._worker.call(added_languages)
        addable = [language.code for language in LANGUAGES if language.code not in installed]
        return protocol.Languages(languages=installed, install_tesseract=install_command, addable=addable)

    def add(self, code: str) -> None:
        try:
            download.add(download.language_named(code), on_progress=lambda size: self._received.update({code: size}))
        finally:
            self._received.pop(code, None)
        self._worker.start_afresh()

    def progress(self, code: str) -> protocol.Progress:
        size = download.published(download.language_named(code)).size
        return protocol.Progress(received=self._received.get(code, 0), size=size)
