"""The shell's part, in Python: it holds the sources and the history, and puts requests to a session."""

import html
import json
import re

from confusion_explorer.app.protocol import Session


class Tab:
    def __init__(self, first="", query=""):
        self.session, self.query, self.history, self.sources = Session(), query, None, []
        self.hold(first)
        self.act()

    def hold(self, given):
        """A text, a file's bytes, or a description such as the grid's."""
        if isinstance(given, dict):
            self.sources.append((given, b""))
        elif isinstance(given, bytes):
            self.sources.append(({"kind": "file"}, given))
        else:
            self.sources.append(({"kind": "text"}, given.encode(errors="replace")))
        return len(self.sources) - 1

    def ask(self, **request):
        request |= {"history": self.history, "query": self.query}
        reply = self.session.reply_to(json.loads(json.dumps(request)))
        while "wants" in reply:
            described, payload = self.sources[reply["wants"]]
            request["source"] = described | {"number": reply["wants"]}
            reply = self.session.reply_to(json.loads(json.dumps(request)), payload)
        return json.loads(json.dumps(reply, allow_nan=False))

    def act(self, *actions):
        self.drawing = self.ask(type="render", actions=actions)
        self.history = self.drawing["history"]
        return self

    def change(self, **settings):
        return self.act({"type": "change", "set": settings})

    def open(self, given, way="text"):
        return self.act({"type": "source", "way": way, "source": self.hold(given), "replaces": True})

    def edit(self, given, way="text"):
        return self.act({"type": "source", "way": way, "source": self.hold(given), "gesture": f"edit {way}"})

    def show(self, way, given=""):
        return self.act({"type": "show", "way": way, "source": self.hold(given)})

    def rename(self, identity, name):
        members = next(row for row in self.attributes("data-members") if identity in row)
        return self.act({"type": "rename", "members": members, "name": name})

    def move(self, identity, places):
        return self.act({"type": "move", "class": identity, "places": places})

    def pin(self):
        return self.act({"type": "pin", "pinned": True})

    def undo(self):
        return self.act({"type": "undo"})

    def restart(self):
        self.session = Session()
        return self

    def html(self):
        reply = self.ask(type="render", open=["arrange"])
        return "".join(reply["regions"].values())

    def attributes(self, name):
        return [json.loads(html.unescape(value)) for value in re.findall(f'{name}="([^"]*)"', self.html())]

    def press(self, text):
        """The first button with an action whose text holds this."""
        buttons = re.findall(r'<button[^>]*data-action="([^"]*)"[^>]*>([^<]*)', self.html())
        return self.act(next(json.loads(html.unescape(action)) for action, words in buttons if text in words))

    def settled(self):
        """The page once nothing is left to draw."""
        while (reply := self.ask(type="render", settle=True))["again"]:
            pass
        return reply

    def export(self, format, part=""):
        return self.ask(type="export", format=format, part=part).get("text")

    @property
    def data(self):
        reply = self.ask(type="export", format="json")
        return json.loads(reply["text"]) if "text" in reply else reply

    def value(self, id):
        return self.data["metrics"][id]["value"]

    @property
    def notices(self):
        return html.unescape(self.drawing["regions"]["notices"])
