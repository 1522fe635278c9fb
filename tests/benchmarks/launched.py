"""A launch that prints a line once its window is drawn and it has nothing left to do.

Its arguments are "bare", for an empty Qt window, or "ours" and then the program's own.
"""

import sys

from PySide6.QtCore import QAbstractEventDispatcher
from PySide6.QtWidgets import QApplication, QMainWindow

run_event_loop = QApplication.exec


def announce_when_idle(*_):
    dispatcher = QAbstractEventDispatcher.instance()

    def look():
        if any(window.isExposed() for window in QApplication.topLevelWindows()):
            dispatcher.aboutToBlock.disconnect(look)
            print("ready", flush=True)

    dispatcher.aboutToBlock.connect(look)
    return run_event_loop()


QApplication.exec = announce_when_idle

if sys.argv[1] == "bare":
    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    window.show()
    app.exec()
else:
    from tabletop_assistant.cli import main

    main(sys.argv[2:])
