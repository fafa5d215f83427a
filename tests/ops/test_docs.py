"""docs/operating.md leaves nothing out."""

import re
from pathlib import Path

from prometheus_client.metrics import MetricWrapperBase

from samedeal_server import metrics
from samedeal_server.cli.admin import admin
from samedeal_server.settings import Settings

PAGE = (Path(__file__).parents[2] / "docs/operating.md").read_text()


def test_every_setting_is_listed_with_its_default():
    fields = {f"SAMEDEAL_{name.upper()}": field for name, field in Settings.model_fields.items()}
    assert set(re.findall(r"SAMEDEAL_\w+", PAGE)) == fields.keys()
    for variable, field in fields.items():
        if isinstance(field.default, int | str):
            assert re.search(rf"`{variable}`\W+`{field.default}`", PAGE), variable


def test_every_metric_is_listed():
    ours = [each for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    listed = {name.removesuffix("_total") for name in re.findall(r"samedeal_\w+", PAGE)}
    assert listed == {metric.describe()[0].name for metric in ours}


def test_every_admin_command_is_listed():
    commands = {command.callback.__name__ for command in admin.registered_commands}
    assert set(re.findall(r"samedeal admin (\w+)", PAGE)) == commands
