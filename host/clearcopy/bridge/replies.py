"""Gives every request exactly one reply, whatever goes wrong."""

import sys
import traceback

from pydantic import TypeAdapter, ValidationError

from clearcopy.bridge.commands import Commands, WithFile
from clearcopy.bridge.errors import BadRequestError, TooLargeError, VersionError
from clearcopy.bridge.framing import MAX_MESSAGE_BYTES, Message
from clearcopy.bridge.protocol import VERSION, Command, Done, Failure, Model, Reply
from clearcopy.errors import ClearcopyError, InstallationError
from clearcopy.messages.missing_language import missing_in, worded_for_browser
from clearcopy.messages.translation import say, use_language
from clearcopy.runtime.installation import failed_import

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command, config=Model.model_config)


def reply_to(request: Message, commands: Commands) -> Message:
    try:
        command = _command(request)
        use_language(command.language)
        answer = commands.carry_out(command, request.attachment)
        if isinstance(answer, WithFile):
            return _message(request, Reply(result=answer.answer), answer.file)
        return _message(request, Reply(result=answer or Done()))
    except ClearcopyError as error:
        failure = Failure(code=error.code, message=worded_for_browser(error), missing_languages=missing_in(error.args))
    except ImportError as error:
        failure = Failure(code=InstallationError.code, message=str(failed_import(error)))
    except Exception as error:
        # The browser logs standard error, and an exception's message might quote the document.
        traceback.print_tb(error.__traceback__, file=sys.stderr)
        failure = Failure(
            code=ClearcopyError.code, message=say("Clearcopy's host failed with {fault}.", fault=type(error).__name__)
        )
    return _message(request, Reply(error=failure))


def _command(request: Message) -> Command:
    if request.version != VERSION:
        older = "extension" if request.version < VERSION else "host"
        raise VersionError(f"Clearcopy's extension and host are of different versions. Update the {older}.")
    if request.too_large:
        raise TooLargeError(f"This is over {MAX_MESSAGE_BYTES >> 20} MB, the most that Clearcopy reads. Split the PDF.")
    try:
        return _COMMAND.validate_json(request.body)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        place = ".".join(map(str, problem["loc"])) or "command"
        raise BadRequestError(f"The host did not understand a request ({place}: {problem['type']}).") from None


def _message(request: Message, reply: Reply, attachment: bytes = b"") -> Message:
    return Message(request.id, reply.model_dump_json().encode(), attachment)
