"""The numbers and sentences of summary.json."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from allodag.analysis.agreement import contact_share, distant
from allodag.analysis.clustering import adjusted_rand
from allodag.analysis.stability import LEAST_STABILITY, MOST_FALSE, Stability
from allodag.analysis.stages import Stages
from allodag.limits import FEW_EFFECTIVE_SEQUENCES

_PUBLISHED_ALPHA_RANGE = 100  # variables; it was fitted on up to 60, and is usable somewhat beyond


def summarise(stages: Stages, residues: pd.DataFrame, edges: pd.DataFrame) -> dict[str, Any]:
    numbers = _numbers(stages, edges)
    published = stages.settings["published"]
    return {
        "name": stages.settings["name"],
        "input": stages.dataset.kind,
        **numbers,
        **_verdict(stages.stability),
        "chain": stages.dataset.chain,
        "site": stages.annotations.site,
        "second_site": stages.annotations.second_site,
        "contacts": _contacts(stages, edges),
        "community_agreement": _community_agreement(residues),
        "published": [
            {"name": key, "this_run": numbers.get(key), "published": published[key]} for key in published
        ],
        "warnings": stages.dataset.warnings + stages.annotations.warnings + _warnings(stages),
        "notes": stages.dataset.notes + stages.annotations.notes,
        "settings": dict(stages.settings),
    }


def _numbers(stages: Stages, edges: pd.DataFrame) -> dict[str, Any]:
    stability, coupled, clusters = stages.stability, stages.coupled, stages.clusters
    return {
        "variables": len(stages.network.labels),
        "samples": len(stages.samples),
        "alpha": stages.alpha,
        "edges": len(edges),
        "stable_edges": int(stability.edges["stable"].sum()) if stability else None,
        "stability_threshold": stability.threshold if stability else None,
        "limited_resamples": stability.limited if stability else None,
        "variables_read": len(stages.dataset.variables),
        "sequences": len(coupled.perturbed.codes) if coupled else None,
        "effective_sequences": round(coupled.effective_sequences, 2) if coupled else None,
        **{kind: int((edges["kind"] == kind).sum()) for kind in ("directed", "undirected", "conflict")},
        "removed_edges": int((~edges["kept"]).sum()),
        "isolated": int((clusters["link_communities"].map(len) == 0).sum()),
        "components": int(clusters["component"].max()),
        "infomap_clusters": int(clusters["infomap"].max()),
        "link_communities": len(set().union(*clusters["link_communities"])),
        "tests_by_order": list(stages.network.tests),
    }


def _verdict(stability: Stability | None) -> dict[str, str]:
    if stability is None:
        text = "Not tested for a signal: resampling is off, and a single graph is mostly noise."
        return {"verdict": "not tested", "verdict_text": text}
    curve = stability.false_edges
    level = curve[curve["stability"] >= (stability.threshold or LEAST_STABILITY)].iloc[0]
    real, shuffled = int(level["edges"]), level["shuffled_edges"]
    evidence = (
        f"{real} {'edge appears' if real == 1 else 'edges appear'} in at least {level['stability']:.0%} of the "
        f"subsamples, against {shuffled:.3g} in shuffled data"
    )
    if stability.has_signal:
        verdict, text = "signal", f"These data hold a signal: {evidence}."
    elif real and shuffled <= MOST_FALSE * real:
        verdict = "inconclusive"
        text = f"Too few edges to judge: {evidence}. A signal takes 3 edges, or up to 10 with few resamples."
    else:
        verdict = "no signal"
        text = (
            f"These data show no signal: {evidence}, and no stricter cut is sure to bring the share of false edges "
            f"down to {MOST_FALSE:.0%}. Do not interpret the network."
        )
    return {"verdict": verdict, "verdict_text": text}


def _contacts(stages: Stages, edges: pd.DataFrame) -> list[dict[str, Any]]:
    """For each set of edges, the share of contacts among those five or more residues apart."""
    if stages.geometry is None:
        return []
    distances, labels = stages.geometry.distances, stages.network.labels
    sets = {"network": stages.by_position(edges)}
    if stages.stability:
        ranked = stages.by_position(stages.stability.edges)
        sets |= {
            "stable": ranked[ranked["stable"]],
            "most_stable": distant(distances, ranked).head(len(labels) // 2),
        }
    positions = stages.dataset.variables.loc[labels, "position"].to_numpy()
    u, v = np.triu_indices(len(labels), 1)
    sets["chance"] = pd.DataFrame({"source": positions[u], "target": positions[v]})
    shares = {name: contact_share(distances, pairs) for name, pairs in sets.items()}
    return [
        {"edges": name, "pairs": count, "share": share} for name, (count, share) in shares.items() if count
    ]


def _community_agreement(residues: pd.DataFrame) -> dict[str, float]:
    """The adjusted Rand index of each clustering with the user's communities."""
    known = residues[residues["used"] & (residues["community"] != "")]
    if known.empty:
        return {}
    main_link = [cell[0] if cell else -row for row, cell in enumerate(known["link_communities"], 1)]
    known = known.assign(link_communities=main_link)
    return {
        name: adjusted_rand(known[name], known["community"])
        for name in ("component", "infomap", "link_communities")
    }


def _warnings(stages: Stages) -> list[str]:
    warnings, variables = [], len(stages.network.labels)
    if stages.coupled and stages.coupled.effective_sequences < FEW_EFFECTIVE_SEQUENCES:
        warnings.append(
            f"The alignment has only {stages.coupled.effective_sequences:.0f} effective sequences. "
            f"Below {FEW_EFFECTIVE_SEQUENCES}, expect few reliable edges."
        )
    if stages.settings["alpha"] == "published" and variables > _PUBLISHED_ALPHA_RANGE:
        warnings.append(
            f"The published alpha model is too strict for {variables} variables. Use alpha: fitted."
        )
    if stages.stability and stages.stability.limited:
        warnings.append(
            f"{stages.stability.limited} resamples met a budget and stopped at the order that they reached."
        )
    if stages.settings["colliders"] == "sepset" or stages.settings["skeleton"] == "original":
        warnings.append("With these settings, the network depends on the order of the variables.")
    return warnings
