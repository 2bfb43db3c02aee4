"""For the editor: a file's faults, the words that can be completed or explained, and the manual."""

from tilewright.api.internal.studio import completion
from tilewright.studio.request import Json, Request


def check(request: Request) -> Json:
    problems, fields = completion.check(request.path(), request.library())
    if "base" in fields:
        fields["base"] = request.folder.id_of(fields["base"])
    ids = {file: request.folder.id_of(file) for file in {each["file"] for each in fields.get("glossary", ())}}
    for each in fields.get("glossary", ()):
        each["file"] = ids[each["file"]]
    return {"problems": request.problems(problems), "read": request.files_read(), **fields}


def language(_: Request) -> Json:
    return completion.language()


def manual(_: Request) -> Json:
    from tilewright.api.internal.design.manual import pages

    return {"pages": pages()}
