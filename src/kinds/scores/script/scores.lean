-- The statement and the proof of a lead. The script defines its table between the parts.

--@ lead
/-- The player to move at `p` may do `a`. -/
def Plays (p : Position) (a : Action) : Prop := ending p = noResult ∧ Legal p a

/-- `Lead p v`: play from `p` ends, and when both play their best, the player to move earns `v` more
than the other. It is 0 where the game is over. Otherwise `f` gives the lead of what each action
leaves, and `b` is an action whose gain less that lead is greatest. -/
inductive Lead : Position → Int → Prop where
  | byEnding {p} : (∀ a, ¬ Plays p a) → Lead p 0
  | byMove {p} (f : Action → Int) (b : Action) :
    (∀ a, Plays p a → Lead (after p a) (f a)) → Plays p b →
    (∀ a, Plays p a → gain p a - f a ≤ gain p b - f b) → Lead p (gain p b - f b)

/-- What is claimed of this game. -/
def Claims : Prop :=
  THE_CLAIM

--@ types
deriving instance DecidableEq for Position

/-- Every move lowers the rank. -/
structure Row where
  position : Position
  lead : Int
  rank : Nat

instance (p : Position) (a : Action) : Decidable (Legal p a) := by
  cases a <;> dsimp only [Legal] <;> infer_instance

--@ check
def rowAt (p : Position) : Row := rowTable.find (keyOf p)

def actionsAt (p : Position) : List Action :=
  match ending p with
  | some _ => []
  | none => (candidates p).filter fun a => Legal p a

theorem mem_actionsAt {p a} : a ∈ actionsAt p ↔ Plays p a := by
  unfold actionsAt Plays
  cases ending p with
  | some r => simp [noResult]
  | none => simpa [noResult] using legal_candidate

def worthOf (p : Position) (a : Action) : Int := gain p a - (rowAt (after p a)).lead

def rowIsRight (r : Row) : Bool :=
  ((actionsAt r.position).all fun a =>
    decide ((rowAt (after r.position a)).position = after r.position a) &&
      (Nat.blt (rowAt (after r.position a)).rank r.rank && decide (worthOf r.position a ≤ r.lead))) &&
  (((actionsAt r.position).isEmpty && decide (r.lead = 0)) ||
    (actionsAt r.position).any fun a => decide (worthOf r.position a = r.lead))

def Table.all (t : Table Row) : Bool := t.rec rowIsRight fun _ _ _ l r => l && r

structure AllRight (t : Table Row) : Prop where
  holds : t.all = true

theorem AllRight.fork {l k r} (a : AllRight l) (b : AllRight r) : AllRight (.fork l k r) :=
  ⟨Bool.and_eq_true_iff.mpr ⟨a.holds, b.holds⟩⟩

theorem AllRight.find {t} (h : AllRight t) (n : Nat) : rowIsRight (t.find n) = true := by
  induction t with
  | leaf x => exact h.holds
  | fork l k r a b =>
    have ⟨x, y⟩ := Bool.and_eq_true_iff.mp h.holds
    show rowIsRight ((Nat.ble k n).rec (l.find n) (r.find n)) = true
    cases Nat.ble k n
    · exact a ⟨x⟩
    · exact b ⟨y⟩

/-- The kernel is given one subtree at a time, to spare its memory. -/
theorem rows_right : AllRight rowTable := by
  iterate THE_DEPTH (all_goals apply AllRight.fork)
  all_goals (apply AllRight.mk; decide +kernel)

theorem lead_below (k : Nat) :
    ∀ p, (rowAt p).rank < k → (rowAt p).position = p → Lead p (rowAt p).lead := by
  induction k with
  | zero => exact fun _ h => absurd h (Nat.not_lt_zero _)
  | succ k i =>
    intro p below listed
    have h : rowIsRight (rowAt p) = true := rows_right.find (keyOf p)
    simp only [rowIsRight, listed, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true,
      List.any_eq_true, decide_eq_true_eq, Nat.blt_eq, List.isEmpty_iff, mem_actionsAt] at h
    obtain ⟨every, ⟨over, zero⟩ | ⟨b, plays, best⟩⟩ := h
    · rw [zero]
      exact .byEnding fun a l => List.not_mem_nil (over ▸ mem_actionsAt.mpr l)
    · rw [← best] at every ⊢
      exact .byMove (fun a => (rowAt (after p a)).lead) b
        (fun a l => i _ (Nat.lt_of_lt_of_le (every a l).2.1 (Nat.le_of_lt_succ below)) (every a l).1)
        plays fun a l => (every a l).2.2

theorem lead_listed {p v} (h : (rowAt p).position = p ∧ (rowAt p).lead = v) : Lead p v :=
  h.2 ▸ lead_below _ p (Nat.lt_succ_self _) h.1

--@ theorems
theorem lead_unique : ∀ p v w, Lead p v → Lead p w → v = w := by
  intro p v w h
  induction h generalizing w with
  | byEnding over => exact fun | .byEnding _ => rfl | .byMove _ b _ l _ => (over b l).elim
  | byMove f b _ l most i =>
    intro other
    cases other with
    | byEnding over => exact (over b l).elim
    | byMove g c leads m greatest =>
      have := i b l _ (leads b l)
      have := i c m _ (leads c m)
      have := most c m
      have := greatest b l
      omega

theorem given_start : THE_CLAIM := lead_listed (by decide +kernel)

theorem claims_hold : Claims := given_start

#print axioms lead_unique
#print axioms given_start
#print axioms claims_hold
