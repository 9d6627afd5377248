//! The kinds of reason, with their fixed words and their English.

/// Declares each kind beside its word and the English that leads up to its squares.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $english:literal;)*) => {
        /// What a [`Reason`](super::Reason) says. Each names the squares that it comes with.
        ///
        /// A fault holds in the line that follows the move, and not in the better move's line. A
        /// merit, from [`Wins`](ReasonKind::Wins) to [`SavesStack`](ReasonKind::SavesStack), holds
        /// for a hint's move or in its line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum ReasonKind {
            $($(#[$doc])* $kind,)*
        }

        impl ReasonKind {
            /// A fixed word for programs, such as `gives_corner`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(ReasonKind::$kind => $name,)*
                }
            }

            pub(super) const fn english(self) -> &'static str {
                match self {
                    $(ReasonKind::$kind => $english,)*
                }
            }
        }
    };
}

// Binary formats store a kind's place in this list, so a new one goes last.
kinds! {
    /// Reversi: the mover loses every disc. The square of the last move.
    AllowsWipeOut = "allows_wipe_out", "lets every disc be taken, by";
    /// Reversi: the better move takes every disc. The square of the last move.
    MissesWipeOut = "misses_wipe_out", "misses taking every disc, by";
    /// Reversi: the other side gets these corners.
    GivesCorner = "gives_corner", "gives up a corner:";
    /// Reversi: the better move gets these corners.
    MissesCorner = "misses_corner", "misses a corner:";
    /// Reversi: the other side gets these squares of an edge.
    GivesEdge = "gives_edge", "gives up an edge:";
    /// Reversi: these discs end up stable for the other side.
    GivesStable = "gives_stable", "gives the other side stable discs:";
    /// Reversi: the better move makes these discs stable.
    MissesStable = "misses_stable", "misses stable discs:";
    /// Reversi: the mover has fewer safe moves against the other side's. Those lost or opened.
    LosesMobility = "loses_mobility", "loses mobility, at";
    /// Reversi: the other side gets the last move in the region of these empty squares.
    LosesParity = "loses_parity", "loses parity, the last move among";
    /// Reversi: the mover has more frontier discs along the line. Those with which that begins.
    OpensFrontier = "opens_frontier", "leaves more discs on the frontier:";
    /// Focus: another seat wins. The square of the winning move.
    AllowsWin = "allows_win", "allows a win on";
    /// Focus: the better move wins. The square of the winning move.
    MissesWin = "misses_win", "misses a win on";
    /// Focus: the mover's pieces are captured from under these stacks.
    AllowsOverflow = "allows_overflow", "lets pieces be captured on";
    /// Focus: these stacks of the mover's are taken.
    LosesStack = "loses_stack", "lets a stack be taken on";
    /// Focus: the better move captures on these squares.
    MissesCapture = "misses_capture", "misses a capture on";
    /// Focus: the better move gains a reserve piece on these squares.
    MissesReserve = "misses_reserve", "misses a reserve piece on";
    /// Focus: the better move takes these stacks.
    MissesStack = "misses_stack", "misses taking the stack on";
    /// Focus: the drop on this square leaves the mover further from the short game's goal.
    SpendsReserve = "spends_reserve", "spends a reserve piece that the goal needed, on";
    /// The mover wins. The square of the mover's last move.
    Wins = "wins", "wins, with a last move on";
    /// Reversi: the line takes every disc. The square of the last move.
    WipesOut = "wipes_out", "takes every disc, by";
    /// Reversi: the move, or its line soon after, takes these corners.
    GainsCorner = "gains_corner", "gains a corner:";
    /// Reversi: the mover could play these corners next, and could not before.
    ThreatensCorner = "threatens_corner", "threatens a corner:";
    /// Reversi: the move takes these squares of an edge, and its line soon after keeps them.
    GainsEdge = "gains_edge", "gains on an edge:";
    /// Reversi: the move makes these discs stable.
    GainsStable = "gains_stable", "makes discs stable:";
    /// Reversi: after the move on this square the other side must pass.
    ForcesPass = "forces_pass", "forces a pass, by";
    /// Reversi: the mover has more moves against the other side's. Those gained, and those denied.
    GainsMobility = "gains_mobility", "gains mobility, at";
    /// Reversi: the mover gets the last move in the region of these empty squares.
    GainsParity = "gains_parity", "keeps parity, the last move among";
    /// Reversi: the move turns only these discs, and none is on the frontier after it.
    Quiet = "quiet", "is quiet, and turns only inner discs:";
    /// Focus: the next seat could have won on these squares, and now cannot win at once.
    StopsWin = "stops_win", "stops a win on";
    /// Focus: the move captures on this square.
    Captures = "captures", "captures on";
    /// Focus: the move gains a reserve piece on this square.
    GainsReserve = "gains_reserve", "gains a reserve piece on";
    /// Focus: the move takes this stack.
    TakesStack = "takes_stack", "takes the stack on";
    /// Focus: the mover could win on these squares next.
    ThreatensWin = "threatens_win", "threatens to win on";
    /// Focus: the mover could capture on these squares next, and could not before.
    ThreatensCapture = "threatens_capture", "threatens to capture on";
    /// Focus: the mover could slide onto these stacks of two or more next, and could not before.
    ThreatensStack = "threatens_stack", "threatens the stack on";
    /// Focus: these stacks of two or more were threatened, and their pieces no longer are.
    SavesStack = "saves_stack", "saves the stack on";
    /// Reversi, a fault: at the end of the line the other side has a move on these corners.
    OpensCorner = "opens_corner", "opens a corner to the other side:";
}
