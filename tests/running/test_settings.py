import inspect
import re
from pathlib import Path

import pytest
import yaml

import allodag
from allodag.analysis.resampling import Resampling
from allodag.layout import PIPELINE
from allodag.running.analyses import plan_analyses
from allodag.running.schema import load_schema

SETTINGS = load_schema("config")["properties"]


def only(config):
    [(name, settings)] = plan_analyses(config).items()
    assert settings["name"] == name
    return settings


def test_the_examples_run_only_if_no_input_is_named():
    examples = yaml.safe_load((PIPELINE / "config/config.yaml").read_text())
    assert list(plan_analyses({})) == list(plan_analyses(examples)) == ["s1a", "dhfr", "simulated_methyls"]
    assert {settings["resamples"] for settings in plan_analyses({"resamples": 0}).values()} == {0}
    assert only({"alignment": "a/my família.a3m.gz"})["name"] == "my família"
    assert only(examples | {"table": "t.csv", "name": 2024})["name"] == "2024"


def test_entries_override_the_top_level():
    plan = plan_analyses(
        {
            "alignment": "a.fa",
            "alpha": 0.1,
            "analyses": {"one": None, "two": {"alpha": 0.2}, "nmr": {"shifts": "s.csv"}},
        }
    )
    assert [(s["alignment"], s["alpha"], s["degree"], s["min_variance"]) for s in plan.values()] == [
        ("a.fa", 0.1, 2, 0),
        ("a.fa", 0.2, 2, 0),
        (None, 0.1, 5, 0.01),
    ]


@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        ("alpha", "1e-3", 0.001),
        ("alpha", "Published", "published"),
        ("site", 372, "372"),
        ("site", [1, "2-5"], ["1", "2-5"]),
        ("max_order", "none", None),
        ("max_order", "2", 2),
        ("resamples", "1e2", 100),
        ("truncate", "no", False),
        ("measurement_missing", "-999,-1", [-999, -1]),
    ],
)
def test_values_as_users_type_them(key, given, meant):
    assert only({"alignment": "a.fa", key: given})[key] == meant


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"aligment": "a"}, "Did you mean 'alignment'"),
        (
            {"analyses": {"x": {"table": "t", "colider": "majority"}}},
            "(?s)analysis x: 'colider'.*'colliders'",
        ),
        ({"table": "t", "alpha": "0,05"}, "a number above 0 and below 1"),
        ({"table": "t", "alpha": float("nan")}, "alpha cannot be"),
        ({"table": "t", "max_order": 1.5}, "a whole number"),
        ({"table": "t", "resamples": 3}, "at least 10"),
        ({"table": "t", "alignment": "a"}, "both set"),
        ({"structure": "s.pdb"}, "no input"),
        ({"analyses": {"x": {"alpha": 0.1}}}, "no input"),
        ({"analyses": ["x"]}, "not a mapping"),
        ({"table": "t", "name": "../up"}, "cannot name a folder"),
        ({"table": "t", "chain": "A"}, "structure is not"),
        ({"alignment": ["a/x.fa", "b/X.sto"]}, "two analyses"),
    ],
)
def test_mistakes(config, message):
    with pytest.raises(allodag.InputError, match=message):
        plan_analyses(config)


def test_a_folder_is_a_batch_with_structures_by_name(tmp_path):
    for name in ("b.a3m", "a.sto.gz", "a.cif.gz", "README.txt", ".DS_Store"):
        (tmp_path / name).touch()
    plan = plan_analyses({"alignment": str(tmp_path), "structure": str(tmp_path)})
    assert {name: settings["structure"] for name, settings in plan.items()} == {
        "a": str(tmp_path / "a.cif.gz"),
        "b": None,
    }


@pytest.mark.parametrize("study", ["pdz", "p38gamma", "tryptophan_synthase", "validation"])
def test_the_case_studies_name_files_that_have_a_source(study, tmp_path, monkeypatch):
    from allodag.running.analyses import files_of
    from allodag.running.sources import sources

    monkeypatch.chdir(tmp_path)
    plan = plan_analyses(yaml.safe_load((PIPELINE / f"config/{study}.yaml").read_text()))
    for file in {file for settings in plan.values() for file in files_of(settings)}:
        assert sources()[file]["url"] or sources()[file]["remedy"]


def test_the_api_has_the_schema_s_defaults():
    functions = [
        allodag.pc,
        allodag.filter_alignment,
        allodag.coupling,
        allodag.ida,
        allodag.resample,
        Resampling,
    ]
    for function in functions:
        for name, parameter in inspect.signature(function).parameters.items():
            if (
                name in SETTINGS
                and name not in ("alpha", "site")
                and parameter.default is not parameter.empty
            ):
                assert parameter.default == SETTINGS[name]["default"], (function, name)


def test_each_setting_and_api_name_is_documented():
    assert set(SETTINGS) <= set(re.findall(r"`(\w+)`", Path(PIPELINE, "config/README.md").read_text()))
    assert set(allodag.__all__) <= set(re.findall(r"\w+", Path(PIPELINE, "docs/api.md").read_text()))
    assert all(callable(getattr(allodag, name)) for name in allodag.__all__)
