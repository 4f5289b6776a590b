"""Drops a file on an X11 window as a file manager does, by the XDND protocol. It needs Debian's python3-xlib.

usage: /usr/bin/python3 drop.py WINDOW PATH
"""

import sys
from pathlib import Path

from Xlib import X, display
from Xlib.protocol import event

XDND_VERSION = 5


def drop(window_id, path):
    server = display.Display()
    atom, target = server.intern_atom, server.create_resource_object("window", window_id)
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def send(name, *words):
        data = (32, [source.id, *words, 0, 0, 0, 0][:5])
        target.send_event(event.ClientMessage(window=target, client_type=atom(name), data=data))
        server.flush()

    send("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"))
    send("XdndPosition", 0, 0, X.CurrentTime, atom("XdndActionCopy"))
    while (asked := server.next_event()).type != X.SelectionRequest:
        pass
    asked.requestor.change_property(asked.property, asked.target, 8, path.resolve().as_uri().encode() + b"\r\n")
    answer = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")}
    asked.requestor.send_event(event.SelectionNotify(**answer))
    send("XdndDrop", 0, X.CurrentTime)
    while getattr(server.next_event(), "client_type", None) != atom("XdndFinished"):
        pass


if __name__ == "__main__":
    drop(int(sys.argv[1]), Path(sys.argv[2]))
