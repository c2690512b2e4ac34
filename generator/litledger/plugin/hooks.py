"""The hooks through which MkDocs builds a survey."""

from mkdocs.plugins import BasePlugin

from litledger.plugin.config import PluginConfig


class LitledgerPlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    pass
