//! Mathematical Unicode, as TeX for math mode.

/// Entries are apart by spaces, and each is a character followed by its TeX.
const RELATIONS: &str = r"≤\le ≥\ge ⩽\leqslant ⩾\geqslant ≦\leqq ≧\geqq ≠\ne ≡\equiv ≢\not\equiv
    ≈\approx ∼\sim ≃\simeq ≅\cong ∝\propto ≪\ll ≫\gg ≺\prec ≻\succ ≮\nless ≯\ngtr ≰\nleq ≱\ngeq
    ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⊊\subsetneq ∣\mid ∤\nmid ∥\parallel
    ⊢\vdash ⊨\models →\to ←\leftarrow ↔\leftrightarrow ↑\uparrow ↓\downarrow ↦\mapsto ⇒\Rightarrow
    ⇐\Leftarrow ⇔\Leftrightarrow ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ∴\therefore ∵\because";

const OPERATORS: &str = r"−- ×\times ·\cdot ⋅\cdot ÷\div ±\pm ∓\mp ⊕\oplus ⊖\ominus ⊗\otimes ∘\circ
    ∗\ast ⋆\star ∙\bullet ∧\wedge ∨\vee ⊻\veebar ∩\cap ∪\cup ∖\setminus";

const SYMBOLS: &str = r"⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle ‖\| √\surd ∞\infty ¬\neg
    ∀\forall ∃\exists ∄\nexists ∅\varnothing ∑\sum ∏\prod ∫\int ∂\partial ∇\nabla ∆\Delta ⊤\top
    ⊥\bot ⋯\cdots ⋮\vdots ∠\angle ℓ\ell ℵ\aleph ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R}
    ℂ\mathbb{C} ′{}' ″{}'' ∎\blacksquare ■\blacksquare □\square ●\bullet ○\circ △\triangle
    ▸\blacktriangleright ★\bigstar ✓\checkmark ♠\spadesuit ♡\heartsuit ♢\diamondsuit ♣\clubsuit
    ⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ⁺{}^+ ⁻{}^- ⁿ{}^n ⁱ{}^i ʲ{}^j ᵏ{}^k
    ᵐ{}^m ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ₊{}_+ ₋{}_- ₙ{}_n ᵢ{}_i ⱼ{}_j
    ₖ{}_k ₘ{}_m
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota
    κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi
    χ\chi ψ\psi ω\omega Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H}
    Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi
    Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega";

/// An upper bound on the width of any sign, in em.
pub const WIDTH: f64 = 1.25;

pub struct Sign {
    pub tex: &'static str,
    /// Whether it stands between two terms, where TeX adds space and may end a line.
    pub is_infix: bool,
}

pub fn sign(character: char) -> Option<Sign> {
    if character.is_ascii() {
        return None;
    }
    let find = |(entries, is_infix): (&'static str, bool)| {
        let after = entries.split_once(character)?.1;
        Some(Sign { tex: after.split_whitespace().next()?, is_infix })
    };
    [(RELATIONS, true), (OPERATORS, true), (SYMBOLS, false)].into_iter().find_map(find)
}
