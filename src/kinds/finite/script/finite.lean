-- A proof of one start from a row for each position. The script defines its table between the parts.

--@ types
inductive Status where
  | rowWon | rowLost | rowDrawn | rowNotLost | rowNotWon

/-- What a row promises to the player in each seat. -/
def Status.aim : Status → Seat → Option Goal
  | .rowWon, .toMove | .rowLost, .justMoved => some .toWin
  | .rowDrawn, _ | .rowNotLost, .toMove | .rowNotWon, .justMoved => some .notToLose
  | _, _ => none

/-- A win or a loss comes within `rank` moves. `action` keeps the promise to the player to move. -/
structure Row where
  position : Position
  status : Status
  rank : Nat
  action : Option Action

instance (p : Position) (a : Action) : Decidable (Legal p a) := by
  cases a <;> dsimp only [Legal] <;> infer_instance

--@ check
def rowAt (p : Position) : Row := rowTable.find (keyOf p)

/-- Whether `p` has a row that promises at least `g` to the seat `s`. -/
def isPromised (g : Goal) (s : Seat) (p : Position) : Bool :=
  decide ((rowAt p).position = p) &&
    match g, (rowAt p).status.aim s with
    | _, some .toWin | .notToLose, some _ => true
    | _, _ => false

/-- Whether a move to `q` keeps a promise of `g` that has the rank `k`. -/
def bearsOut (g : Goal) (s : Seat) (k : Nat) (q : Position) : Bool :=
  isPromised g s q && match g with | .toWin => Nat.blt (rowAt q).rank k | .notToLose => true

def canMove (p : Position) : Bool := (candidates p).any fun a => Legal p a

def keepsPromise (g : Goal) (s : Seat) (k : Nat) (p : Position) (o : Option Action) : Bool :=
  match ending p, s, o with
  | some e, _, _ => Suits g s (some e)
  | none, .toMove, some a => Legal p a && bearsOut g .justMoved k (after p a)
  | none, .toMove, none => !canMove p && Suits g s (some (stuck p))
  | none, .justMoved, _ => (Suits g s (some (stuck p)) || canMove p) &&
    (candidates p).all fun a => !Legal p a || bearsOut g .toMove k (after p a)

def seatIsRight (r : Row) (s : Seat) : Bool :=
  (r.status.aim s).all fun g => keepsPromise g s r.rank r.position r.action

def rowIsRight (r : Row) : Bool := seatIsRight r .toMove && seatIsRight r .justMoved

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

theorem canMove_iff {p} : canMove p = true ↔ ∃ a, Legal p a := by
  simp only [canMove, List.any_eq_true, decide_eq_true_eq]
  exact ⟨fun ⟨a, _, l⟩ => ⟨a, l⟩, fun ⟨a, l⟩ => ⟨a, legal_candidate l, l⟩⟩

theorem keepsPromise_toMove {g k p o} (h : keepsPromise g .toMove k p o = true) :
    CanEnter g (fun q => bearsOut g .justMoved k q = true) p := by
  cases e : ending p with
  | some r => exact .inl ⟨r, .inl e, by simpa [keepsPromise, e] using h⟩
  | none =>
    cases o <;> simp only [keepsPromise, e, Bool.and_eq_true, decide_eq_true_eq] at h
    · exact .inl ⟨_, .inr ⟨e, fun a l => by simp [canMove_iff.mpr ⟨a, l⟩] at h, rfl⟩, h.2⟩
    · exact .inr ⟨_, ⟨e, _, h.1, rfl⟩, h.2⟩

theorem keepsPromise_justMoved {g k p o} (h : keepsPromise g .justMoved k p o = true) :
    MustEnter g (fun q => bearsOut g .toMove k q = true) p := by
  cases e : ending p with
  | some r => exact EndsWell.mustEnter ⟨r, .inl e, by simpa [keepsPromise, e] using h⟩
  | none =>
    simp only [keepsPromise, e, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
      canMove_iff, List.all_eq_true] at h
    refine ⟨fun r v => ?_, fun q ⟨_, a, l, m⟩ => ?_⟩
    · rcases v with v | ⟨_, v, rfl⟩
      · cases e.symm.trans v
      · exact h.1.elim id fun ⟨a, l⟩ => (v a l).elim
    · exact m ▸ (h.2 a (legal_candidate l)).resolve_left (by simp [l])

/-- A promise is kept as the row gives it, which may be a win where less was asked. -/
theorem promise_kept {g s p} (h : isPromised g s p = true) :
    ∃ f, (f = g ∨ f = .toWin ∧ g = .notToLose) ∧
      keepsPromise f s (rowAt p).rank p (rowAt p).action = true := by
  have ⟨x, y⟩ := Bool.and_eq_true_iff.mp (rows_right.find (keyOf p))
  have r : seatIsRight (rowAt p) s = true := by cases s; exact x; exact y
  have ⟨e, k⟩ := Bool.and_eq_true_iff.mp h
  rw [seatIsRight, of_decide_eq_true e] at r
  generalize (rowAt p).status.aim s = o at r k
  cases o with
  | none => cases g <;> cases k
  | some f => exact ⟨f, by cases f <;> cases g <;> first | (cases k; done) | simp, r⟩

theorem isPromised_weaken {s p} (h : isPromised .toWin s p = true) :
    isPromised .notToLose s p = true := by
  have ⟨e, k⟩ := Bool.and_eq_true_iff.mp h
  refine Bool.and_eq_true_iff.mpr ⟨e, ?_⟩
  generalize (rowAt p).status.aim s = o at k
  rcases o with _ | _ | _ <;> first | rfl | cases k

theorem bearsOut_falls {f g s k q} (w : f = g ∨ f = .toWin ∧ g = .notToLose)
    (h : bearsOut f s k q = true) :
    ∃ m j, (isPromised g s q = true ∧ m = (rowAt q).rank) ∧ ∀ i, g = .toWin → Falls k i m j := by
  have ⟨a, b⟩ := Bool.and_eq_true_iff.mp h
  rcases w with rfl | ⟨rfl, rfl⟩
  · exact ⟨_, 0, ⟨a, rfl⟩, fun _ e => by subst e; exact .inl (Nat.blt_eq ▸ b)⟩
  · exact ⟨_, 0, ⟨isPromised_weaken a, rfl⟩, nofun⟩

theorem promises_hold (g s p) (h : isPromised g s p = true) : Reaches g s p := by
  refine marks_right (Marked := fun s n _ p => isPromised g s p = true ∧ n = (rowAt p).rank)
    ?_ ?_ _ 0 s p ⟨h, rfl⟩ <;> rintro _ i p ⟨h, rfl⟩ <;> have ⟨f, w, k⟩ := promise_kept h
  · have c : CanEnter g (fun q => bearsOut f .justMoved (rowAt p).rank q = true) p := by
      rcases w with rfl | ⟨rfl, rfl⟩
      · exact keepsPromise_toMove k
      · exact (keepsPromise_toMove k).weaken
    exact c.mono fun _ b => have ⟨m, j, x, y⟩ := bearsOut_falls w b; ⟨m, j, x, y i⟩
  · have c : MustEnter g (fun q => bearsOut f .toMove (rowAt p).rank q = true) p := by
      rcases w with rfl | ⟨rfl, rfl⟩
      · exact keepsPromise_justMoved k
      · exact (keepsPromise_justMoved k).weaken
    exact c.mono fun _ b => have ⟨m, j, x, y⟩ := bearsOut_falls w b; ⟨m, j, x, y i⟩
