"""Why a file gave no sheet."""

import locales


class SheetFileError(Exception):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self._values = key, values

    def message(self, language: str) -> str:
        return locales.catalogue(language, "sheet_files")(self.key, **self._values)


def require_game(wanted: str, played: str, language: str) -> None:
    """A file made for one game means nothing in another."""
    if wanted != played:
        name = locales.name_of(language, wanted, "game", "name")
        raise SheetFileError("sheet_file.other_game", game=name)
