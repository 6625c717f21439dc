"""Qt's Chromium with no screen. It takes orders from `old_chromium.py`, a line of JSON each, and answers each."""

import json
import os
import sys

from PySide6.QtCore import QBuffer, QSocketNotifier, Qt, QTimer, QUrl
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

FLAGS = "--no-sandbox --disable-gpu --disable-background-networking --autoplay-policy=no-user-gesture-required"
SHOWING_MS = 400  # What a page has drawn takes a few frames to reach its widget.

views, errors = [], []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == QWebEnginePage.ErrorMessageLevel:
            errors.append(f"{source}:{line}: {message}")


def answer(value):
    print(json.dumps(value), flush=True)


def open_page(link, width, height):
    view = QWebEngineView()
    view.setPage(Page(view))
    view.setAttribute(Qt.WA_TranslucentBackground)
    view.page().setBackgroundColor(Qt.transparent)
    view.resize(width, height)
    view.show()
    views.append(view)
    view.loadFinished.connect(lambda _: answer(views.index(view)), Qt.SingleShotConnection)
    view.load(QUrl(link))


def evaluate(number, script):
    views[number].page().runJavaScript(script, 0, answer)


def screenshot(number):
    def grab():
        file = QBuffer()
        views[number].grab().save(file, "png", 90)
        answer(file.data().toBase64().data().decode())

    QTimer.singleShot(SHOWING_MS, grab)


ORDERS = {"open": open_page, "evaluate": evaluate, "screenshot": screenshot, "errors": lambda: answer(errors)}


def obey():
    if not (line := sys.stdin.readline()):
        os._exit(0)
    order, *details = json.loads(line)
    ORDERS[order](*details)


os.environ.update(QT_QPA_PLATFORM="offscreen", QTWEBENGINE_CHROMIUM_FLAGS=FLAGS)
application = QApplication([])
orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
orders.activated.connect(obey)
application.exec()
