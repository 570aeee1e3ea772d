from pathlib import Path

import yaml

HERE = Path(__file__).parent


def load_settings():
    settings = yaml.safe_load((HERE / "settings.yaml").read_text(encoding="utf-8"))
    return {**settings, "workbook": HERE / settings["workbook"]}
