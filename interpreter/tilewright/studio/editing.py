"""For the editor: a file's faults, the words that can be completed, and its tiles."""

from tilewright.api.internal.studio import completion
from tilewright.studio.request import Json, Request


def check(request: Request) -> Json:
    problems, fields = completion.check(request.path(), request.library())
    if "base" in fields:
        fields["base"] = request.folder.id_of(fields["base"])
    return {"problems": request.problems(problems), **fields}


def language(_: Request) -> Json:
    return completion.language()
