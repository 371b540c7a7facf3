import pytest

from assistant.hearing.errors import HearingError
from assistant.hearing.local import model
from assistant.hearing.whisper import vocabulary


def failure(folder):
    (folder / "config.json").write_text('{"model_type": "whisper"}')
    with pytest.raises(HearingError) as caught:
        model.LocalModel(folder, gpu=False)
    return caught.value


def test_a_file_that_cannot_be_parsed_is_damage(tmp_path):
    (tmp_path / "tokenizer.json").write_text("junk")
    assert failure(tmp_path).key == "hearing.damaged"


def test_a_library_with_another_interface_is_not_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "Tokenizer", object)
    assert "from_file" in failure(tmp_path).message("fr")
