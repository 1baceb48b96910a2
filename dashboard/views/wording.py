"""P-values and effect sizes in words."""

from __future__ import annotations

from bisect import bisect_right

from ..i18n import Words, t

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Cohen's rules of thumb, which are the same for r and for w = √(χ² / N).
_EFFECT_STEPS = (0.1, 0.3, 0.5)
_EFFECTS = ("negligible", "small", "medium", "large")


def p_equals(pvalue: float) -> Words:
    """Such as "p = 0.299" or "p = 6.2 × 10⁻⁶³", on one line; never "p = 0"."""
    if pvalue >= 1e-4:
        text = f"p = {pvalue:.3g}"
    elif pvalue < 1e-300:
        text = "p < 10⁻³⁰⁰"
    else:
        digits, exponent = f"{pvalue:.1e}".split("e")
        text = f"p = {digits} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    return Words(text.replace(" ", "\N{NO-BREAK SPACE}"))


def effect(size: float) -> Words:
    return t(f"statistics.effect.{_EFFECTS[bisect_right(_EFFECT_STEPS, abs(size))]}")
