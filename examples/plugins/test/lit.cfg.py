"""lit configuration: -Dtools= goes before PATH, and -Dplugins= is a folder."""
# flake8: noqa: F821
# mypy: ignore-errors
import os

import lit.formats

plugins = lit_config.params["plugins"]
config.name = "plugin-examples"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(plugins, "test")
config.environment["PATH"] = os.pathsep.join(
    [lit_config.params["tools"], os.environ["PATH"]])
config.substitutions.append(("%{plugins}", plugins))
