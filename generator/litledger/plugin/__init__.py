"""The MkDocs plugin: a thin layer of hooks over publish/."""
