"""LaTeX's commands for signs, as far as KaTeX and amssymb both know them."""

import re

_ENTRIES = r"""
α alpha β beta γ gamma δ delta ϵ epsilon ε varepsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa ϰ varkappa
λ lambda μ mu ν nu ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon ϕ phi φ varphi χ chi ψ psi
ω omega ϝ digamma Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon ϒ Upsilon Φ Phi Ψ Psi Ω Omega
ı imath ȷ jmath ℓ ell ℏ hbar ℵ aleph ℶ beth ℘ wp ℜ Re ℑ Im ∂ partial ∇ nabla ∞ infty ∀ forall ∃ exists ∄ nexists
∅ emptyset ¬ neg ⊤ top ⊥ perp ⟂ perp ∠ angle ∡ measuredangle △ triangle □ square ◻ square ■ blacksquare ◊ lozenge
▲ blacktriangle ♭ flat ♮ natural ♯ sharp ♣ clubsuit ♠ spadesuit ♡ heartsuit ♢ diamondsuit ✓ checkmark ∁ complement
√ surd … ldots ⋯ cdots ⋮ vdots ⋱ ddots † dagger ‡ ddagger § S ¶ P ′ prime ◯ bigcirc
± pm ∓ mp × times ÷ div · cdot ⋆ star ∘ circ ∙ bullet ⊕ oplus ⊖ ominus ⊗ otimes ⊘ oslash ⊙ odot ⊚ circledcirc
⊛ circledast ⊞ boxplus ⊟ boxminus ⊠ boxtimes ⊡ boxdot ∪ cup ∩ cap ⊎ uplus ⊔ sqcup ⊓ sqcap ∧ wedge ∨ vee ∖ setminus
⋄ diamond ⋉ ltimes ⋊ rtimes ⨿ amalg ∔ dotplus ⊻ veebar ⊼ barwedge ◁ triangleleft ▷ triangleright ⊺ intercal ≀ wr
≠ neq ≤ leq ≥ geq ≦ leqq ≧ geqq ⩽ leqslant ⩾ geqslant ≪ ll ≫ gg ⋘ lll ⋙ ggg ≲ lesssim ≳ gtrsim ⪅ lessapprox
⪆ gtrapprox ≶ lessgtr ≷ gtrless ≮ nless ≯ ngtr ≰ nleq ≱ ngeq ≈ approx ≊ approxeq ∼ sim ≁ nsim ∽ backsim ≃ simeq
≅ cong ≇ ncong ≂ eqsim ≡ equiv ≍ asymp ≐ doteq ≑ doteqdot ≓ risingdotseq ≒ fallingdotseq ≜ triangleq ∝ propto
≺ prec ≻ succ ⪯ preceq ⪰ succeq ≼ preccurlyeq ≽ succcurlyeq ≾ precsim ≿ succsim ⊀ nprec ⊁ nsucc ∈ in ∉ notin ∋ ni
⊂ subset ⊃ supset ⊆ subseteq ⊇ supseteq ⊈ nsubseteq ⊉ nsupseteq ⊊ subsetneq ⊋ supsetneq ⫅ subseteqq ⫆ supseteqq
⋐ Subset ⋑ Supset ⊏ sqsubset ⊐ sqsupset ⊑ sqsubseteq ⊒ sqsupseteq ⊢ vdash ⊣ dashv ⊨ models ⊩ Vdash ⊪ Vvdash
⊬ nvdash ⊭ nvDash ∣ mid ∤ nmid ∦ nparallel ⋈ bowtie ⊲ lhd ⊳ rhd ⊴ unlhd ⊵ unrhd ⌣ smile ⌢ frown ⋔ pitchfork
∴ therefore ∵ because ← leftarrow → to ↔ leftrightarrow ↑ uparrow ↓ downarrow ↕ updownarrow ⇐ Leftarrow ⇒ Rightarrow
⇔ Leftrightarrow ⇑ Uparrow ⇓ Downarrow ⇕ Updownarrow ↦ mapsto ⟵ longleftarrow ⟶ longrightarrow ⟷ longleftrightarrow
⟸ impliedby ⟹ implies ⟺ iff ⟼ longmapsto ↪ hookrightarrow ↩ hookleftarrow ↗ nearrow ↘ searrow ↙ swarrow ↖ nwarrow
⇀ rightharpoonup ⇁ rightharpoondown ↼ leftharpoonup ↽ leftharpoondown ⇌ rightleftharpoons ⇋ leftrightharpoons
⇄ rightleftarrows ⇆ leftrightarrows ⇉ rightrightarrows ⇇ leftleftarrows ↠ twoheadrightarrow ↞ twoheadleftarrow
↣ rightarrowtail ↢ leftarrowtail ⇝ rightsquigarrow ↾ upharpoonright ↛ nrightarrow ↚ nleftarrow ⇏ nRightarrow
⇍ nLeftarrow ⇎ nLeftrightarrow ⊸ multimap ∑ sum ∏ prod ∐ coprod ∫ int ∬ iint ∭ iiint ∮ oint ∯ oiint ⋃ bigcup
⋂ bigcap ⋁ bigvee ⋀ bigwedge ⨁ bigoplus ⨂ bigotimes ⨀ bigodot ⨄ biguplus ⨆ bigsqcup ⟨ langle ⟩ rangle ⌊ lfloor
⌋ rfloor ⌈ lceil ⌉ rceil ⟦ llbracket ⟧ rrbracket \ backslash ‖ | { { } } % % # # & & $ $ _ _
"""

COMMANDS = {sign: f"\\{name}" for sign, name in re.findall(r"(\S+)\s+(\S+)", _ENTRIES)} | {
    "−": "-",
    "∗": "*",
    "≔": ":=",
    "≕": "=:",
    "°": r"^\circ",
    "″": "''",
    "‴": "'''",
    "≝": r"\overset{\mathrm{def}}{=}",
    "^": r"\wedge",
    "-": r"\text{-}",
}
# Over one symbol, and over several.
ACCENT_COMMANDS = {
    "ˆ": ("hat", "widehat"),
    "˜": ("tilde", "widetilde"),
    "¯": ("bar", "overline"),
    "‾": ("overline", "overline"),
    "→": ("vec", "overrightarrow"),
    "←": ("overleftarrow", "overleftarrow"),
    "˙": ("dot", "dot"),
    "¨": ("ddot", "ddot"),
    "ˇ": ("check", "check"),
    "˘": ("breve", "breve"),
    "´": ("acute", "acute"),
    "`": ("grave", "grave"),
    "˚": ("mathring", "mathring"),
    "⏞": ("overbrace", "overbrace"),
    "⏟": ("underbrace", "underbrace"),
}
