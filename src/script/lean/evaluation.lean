-- What the proofs share in which the kernel evaluates the rules.

--@ candidates
theorem mem_forEach {α : Type} {l x} {f : Int → List α} {y} (h : x ∈ l) (k : y ∈ f x) :
    y ∈ forEach l f := List.mem_flatMap.mpr ⟨x, h, k⟩

--@ general
/-- Marks that are right one move at a time are right. Each has a size and a rank, for progress. -/
theorem marks_right {g : Goal} {Marked : Seat → Nat → Nat → Position → Prop}
    (a : ∀ n k p, Marked .toMove n k p →
      CanEnter g (fun q => ∃ m j, Marked .justMoved m j q ∧ (g = .toWin → Falls n k m j)) p)
    (b : ∀ n k p, Marked .justMoved n k p →
      MustEnter g (fun q => ∃ m j, Marked .toMove m j q ∧ (g = .toWin → Falls n k m j)) p)
    (n k : Nat) : ∀ s p, Marked s n k p → Reaches g s p := by
  cases g
  · induction n, k using Falls.induction with | _ n k i
    intro s p h
    cases s
    · exact ((a n k p h).mono fun q ⟨m, j, h, f⟩ => i m j (f rfl) _ q h).win
    · exact ((b n k p h).mono fun q ⟨m, j, h, f⟩ => i m j (f rfl) _ q h).lose
  · intro s p h
    have := never_loses (A := fun p => ∃ n k, Marked .toMove n k p)
      (B := fun p => ∃ n k, Marked .justMoved n k p)
      (fun p ⟨n, k, h⟩ => (a n k p h).mono fun _ ⟨m, j, h, _⟩ => ⟨m, j, h⟩)
      (fun p ⟨n, k, h⟩ => (b n k p h).mono fun _ ⟨m, j, h, _⟩ => ⟨m, j, h⟩) p
    cases s
    · exact this.1 ⟨n, k, h⟩
    · exact this.2 ⟨n, k, h⟩

deriving instance DecidableEq for Position

instance (g : Goal) (s : Seat) (e : Option Result) : Decidable (Suits g s e) := by
  cases g <;> cases s <;> dsimp only [Suits] <;> infer_instance

--@ table
/-- A search tree: the keys below `k` are on the left. -/
inductive Table (α : Type) where
  | leaf (x : α)
  | fork (l : Table α) (k : Nat) (r : Table α)

def Table.find {α : Type} (t : Table α) (n : Nat) : α :=
  t.rec (fun x => x) fun _ k _ l r => (Nat.ble k n).rec l r
