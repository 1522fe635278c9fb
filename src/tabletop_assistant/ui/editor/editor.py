"""The editor's tab: the text, its map, its problems, and saving it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QMessageBox,
    QPushButton,
    QSplitter,
    QWidget,
)

from tabletop_assistant.armies.samples import samples
from tabletop_assistant.files import FileProblem, slug, write_atomically
from tabletop_assistant.rules import words
from tabletop_assistant.scenarios import source
from tabletop_assistant.scenarios.examples import Example, examples
from tabletop_assistant.scenarios.phrases import size_text
from tabletop_assistant.scenarios.rewriting import copy_of
from tabletop_assistant.storage import scenario_library as library
from tabletop_assistant.storage.new_game import new_setup
from tabletop_assistant.ui.background import Background
from tabletop_assistant.ui.editor import INSERT, PLAY_TEST, QUICK_TEST, SAVE, SAVE_A_COPY
from tabletop_assistant.ui.editor.draft import Draft, drafted
from tabletop_assistant.ui.editor.live_map import LiveMap
from tabletop_assistant.ui.editor.quick_test import QuickTest
from tabletop_assistant.ui.editor.text import TomlEdit
from tabletop_assistant.ui.widgets import add_row, button, card, column, label, row, show_text

PAUSE: Final = 200  # Milliseconds without a key before the text is checked.
ADVICE: Final = "Put the cursor in any entry to read it in plain words. Insert has examples."
MAP_HINT: Final = (
    "An example table. Green is open to a marker. Drag a zone, a dot or a fixed objective."
)


class ScenarioEditor(QWidget):
    saved = Signal(Path)
    play_test = Signal(object)
    title_changed = Signal(str)

    def __init__(self, start: library.Card | str) -> None:
        """One of the players' own is edited in place; any other is copied."""
        super().__init__()
        self.path: Path | None = None
        self.title = ""
        self.draft = Draft([])
        self.note = label()
        self.text = TomlEdit(start if isinstance(start, str) else self._text_of(start))
        self._kept = self.text.text  # As last opened or saved.
        self._checked: str | None = None
        self.map = LiveMap()
        self.meaning = label(ADVICE, "muted")
        self.verdict = label()
        self.problems = QListWidget()
        self._quick = QuickTest(self)
        self._checker, self._filer = Background(self), Background(self)
        self._waiting: Callable[[], object] | None = None  # A command that needs the check.
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._lay_out()
        self._pause.timeout.connect(self.check)
        self._quick.reported.connect(self._say)
        self.text.textChanged.connect(self._pause.start)
        self.text.cursorPositionChanged.connect(self._follow_cursor)
        self.map.pressed.connect(self.check)
        self.map.dragged.connect(self._change_to)
        self.problems.itemClicked.connect(self._go_to)
        self.problems.itemActivated.connect(self._go_to)
        self.check()

    def _text_of(self, card: library.Card) -> str:
        if card.path is None:
            return copy_of(card.source) if card.source else ""
        try:
            text = source.read_text(card.path)
        except FileProblem as problem:
            self._say(str(problem))
            return ""
        self.path = card.path
        return text

    def _button(self, text: str, key: tuple[str, str], run: Callable[[], object]) -> QPushButton:
        made, (keys, tip) = button(text, run), key
        made.setToolTip(f"{tip} ({keys})")
        shortcut = QShortcut(QKeySequence(keys), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(made.click)
        return made

    def _lay_out(self) -> None:
        self.insert_menu = QMenu(self)
        self.insert_menu.aboutToShow.connect(self._fill_insert_menu)
        self.insert_button = self._button("Insert ▾", INSERT, partial(self._after, self._offer))
        self.quick_button = self._button(
            "Quick test", QUICK_TEST, partial(self._after, self._test_quickly)
        )
        self.play_button = self._button("Play-test", PLAY_TEST, partial(self._after, self._play))
        self.copy_button = self._button("Save a copy…", SAVE_A_COPY, self._save_a_copy)
        self.save_button = self._button("Save", SAVE, self.save)
        self.save_button.setProperty("primary", True)
        self.problems.setAccessibleName("Problems")
        self.problems.setWordWrap(True)
        self.problems.setSpacing(2)
        self.problems.setFrameShape(QListWidget.Shape.NoFrame)
        self.problems.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.verdict.setStyleSheet("font-weight: 700")
        line = self.fontMetrics().lineSpacing()
        self.meaning.setFixedHeight(3 * line + 4)
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        left, right, drawn, findings = QWidget(), QWidget(), card(), card()
        left.setLayout(column(self.text, self.meaning))
        drawn.setLayout(on_map := column(self.map, label(MAP_HINT, "muted"), margin=8, spacing=0))
        on_map.setStretch(0, 1)
        findings.setLayout(column(self.verdict, self.note, self.problems, margin=10, spacing=4))
        findings.setFixedHeight(9 * line)
        right.setLayout(column(drawn, findings))
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(right)
        halves.setSizes([1000, 1000])
        testing = self.quick_button, self.play_button
        top = row(self.insert_button, None, *testing, self.copy_button, self.save_button)
        self.setLayout(whole := column(top, halves, margin=8))
        whole.setStretch(1, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.text.setFocus()
        self.title_changed.emit(self.title)

    @property
    def name(self) -> str:
        name = self.draft.source.data.get("name") if self.draft.source else None
        return " ".join(name.split()) if isinstance(name, str) and name.strip() else ""

    def check(self) -> None:
        """Brings everything up to date with the text: at once, unless it is slow to check."""
        self._pause.stop()
        if (text := self.text.text) == self._checked:
            return
        if self._checked is not None:
            self._quick.stop()
            self.note.clear()
        self._checked, self._waiting = text, None
        file = self.path.name if self.path else "The scenario"
        self._checker.run(partial(drafted, text, file), self._show)
        if self._checker.busy:
            self.map.show_picture(None)
            self.problems.clear()
            self.verdict.setText("Checking…")
            self._retitle()

    def _after(self, command: Callable[[], object]) -> None:
        """Runs a command as soon as the text is checked, unless it changes first."""
        self.check()
        if self._checker.busy:
            self._waiting = command
        else:
            command()

    def _show(self, draft: Draft) -> None:
        self.draft, waiting, self._waiting = draft, self._waiting, None
        self.map.show_picture(draft.picture)
        self._list_problems()
        self._follow_cursor()
        self._retitle()
        if waiting and self.isVisible() and self._checked == self.text.text:
            waiting()

    def _list_problems(self) -> None:
        problems, picture = self.draft.problems, self.draft.picture
        self.problems.clear()
        for problem in problems:
            item = QListWidgetItem(problem.sentence, self.problems)
            item.setData(Qt.ItemDataRole.UserRole, problem.line or 1)
        self.text.mark(problem.line for problem in problems if problem.line)
        verdict = f"{words.counted(len(problems), 'problem')}. Click one to go to its line."
        if picture and not problems:
            scenario = picture.state.scenario
            size = size_text(scenario.table, scenario.unit)
            verdict = f"No problems. It can be set up on a {size} table."
        self.verdict.setText(verdict)
        self._say(self.note.text())
        self.quick_button.setEnabled(not problems)
        self.play_button.setEnabled(not problems)

    def _say(self, text: str) -> None:
        show_text(self.note, text)

    def _retitle(self) -> None:
        last = self.title.partition("Edit ")[2] or (self.path.stem if self.path else "scenario")
        title = f"{'• ' * (self.text.text != self._kept)}Edit {self.name or last}"
        if title != self.title:
            self.title = title
            self.title_changed.emit(title)

    def _follow_cursor(self) -> None:
        if self._checked == self.text.text and not self._checker.busy:
            picture = self.draft.picture
            entry = picture.entry_at(self.text.line_end) if picture else None
            self.map.pick_out(entry)
            self.meaning.setText((picture and entry and picture.in_words(entry)) or ADVICE)

    def _go_to(self, item: QListWidgetItem) -> None:
        self.text.go_to(item.data(Qt.ItemDataRole.UserRole))

    def _change_to(self, text: str, joined: bool = False) -> None:
        self.text.change_to(text, joined)
        self.check()

    def _offer(self) -> None:
        self.insert_menu.popup(
            self.insert_button.mapToGlobal(self.insert_button.rect().bottomLeft())
        )

    def _fill_insert_menu(self) -> None:
        for old in self.insert_menu.findChildren(QMenu):
            old.deleteLater()
        self.insert_menu.clear()
        if self.draft.picture is None:
            self.insert_menu.addAction("Mend the problems first").setEnabled(False)
            return
        groups: dict[str, QMenu] = {}
        for example in examples():
            if example.system in ("", self.draft.picture.state.scenario.system):
                if example.group not in groups:
                    groups[example.group] = self.insert_menu.addMenu(example.group)
                add_row(groups[example.group], example.label, partial(self._insert, example))

    def _insert(self, example: Example) -> None:
        if self.draft.picture:
            self._change_to(example.added_to(self.text.text, self.draft.picture.reading))
            self.text.setFocus()

    def _test_quickly(self) -> None:
        if self.draft.picture and not self.draft.problems:
            scenario = self.draft.picture.reading.scenario
            try:
                self._quick.start(new_setup(scenario, samples(scenario.system)[:2]))
            except FileProblem as problem:
                self._say(str(problem))

    def _play(self) -> None:
        if not self.draft.problems:
            self.play_test.emit(self.draft.source)

    def save(self) -> bool:
        """Keeps the text, problems and all. What another program has changed is left as it is."""
        self.check()
        text, path = self.text.text, self.path
        with suppress(FileProblem):
            if path and source.read_text(path) not in (self._kept, text):
                path = None
        try:
            path = path or library.free_path(self.name)
            write_atomically(path, text.encode(errors="replace"))
        except FileProblem as problem:
            self._say(f"Not saved. {problem}")
            return False
        beside = self.path and self.path != path
        why = " The first file had been changed elsewhere, and is kept too." if beside else ""
        self.path, self._kept = path, text
        self._say(f"Saved on Home, as {path.name}.{why}")
        self._retitle()
        self._filer.run(partial(library.checked, path), lambda _: self.saved.emit(path))
        if self._filer.busy:  # Home lists it now, and hears of any problem later.
            self.saved.emit(path)
        return True

    def _save_a_copy(self) -> None:
        self.check()
        offered = str(Path.home() / f"{slug(self.name)}.toml")
        name, _ = QFileDialog.getSaveFileName(self, "Save a copy", offered, "Scenarios (*.toml)")
        if name:
            path = Path(name)
            if not path.suffix and not path.with_suffix(".toml").exists():
                path = path.with_suffix(".toml")
            try:
                write_atomically(path, self.text.text.encode(errors="replace"))
                self._say(f"Saved a copy as {path}. Players add it by dropping it on their window.")
            except FileProblem as problem:
                self._say(f"Not saved. {problem}")

    def may_close(self) -> bool:
        if self.text.text == self._kept:
            return True
        choices = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "Unsaved scenario",
            f"Save the changes to {self.name or 'this scenario'}?",
            choices.Save | choices.Discard | choices.Cancel,
            self,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == choices.Save else answer == choices.Discard
