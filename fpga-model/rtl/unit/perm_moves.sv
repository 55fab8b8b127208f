// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Spells a permi as WIDTH simultaneous moves of table entries. Where two moves
// have the same target, the one with the lower number wins. That makes the moves
// of padding fields harmless, so nothing here depends on the operand count.
//
//   move     0       1       2       3       4
//   permi5   e -> a  a -> b  b -> c  c -> d  d -> e
//   permi23  e -> c  a -> b  b -> a  c -> d  d -> e
//
// permi5 a, b is padded to a, b, b, b, b: moves 0 and 1 swap a and b, and moves
// 2 to 4 lose to move 1. Exchanging sources and targets gives the inverse.
//
// A narrower unit lacks the last moves, and its move 0 starts at its last field.

module perm_moves #(
    parameter int WIDTH = 5
) (
    input  logic               split,
    input  logic [5*WIDTH-1:0] operands,  // a is in the highest bits
    output logic [5*WIDTH-1:0] sources,   // move i is bits 5 i + 4 to 5 i
    output logic [5*WIDTH-1:0] targets
);
  localparam int LAST = WIDTH - 1;

  for (genvar move = 0; move < WIDTH; move++) begin : g_move
    localparam int SOURCE = move == 0 ? LAST : move - 1;
    // A permi23 has at least four operands.
    localparam int SPLIT_TARGET = WIDTH < 4 ? move : move == 0 ? 2 : move == 2 ? 0 : move;

    assign sources[5*move+:5] = operands[5*(LAST-SOURCE)+:5];
    assign targets[5*move+:5] =
        split ? operands[5*(LAST-SPLIT_TARGET)+:5] : operands[5*(LAST-move)+:5];
  end
endmodule
