"""Messages as a view sends them."""

import json


def send(presenter, kind, **details):
    message = {"type": kind, "view": "v", "id": 1, "revision": presenter.revision, **details}
    return json.loads(presenter.handle_text(json.dumps(message)).encode())
