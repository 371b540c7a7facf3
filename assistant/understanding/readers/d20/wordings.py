"""The set phrases of `templates/d20.toml`."""

from assistant.understanding import templates

said = templates.SetPhrases("d20").said
