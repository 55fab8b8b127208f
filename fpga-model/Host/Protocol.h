//===- Protocol.h - How a guest calls the simulator's host --------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Shared by the runtime (C and assembly) and the model. Stored binaries rest on
// these numbers, so they never change.
//
// A request is six big-endian words in RAM: operation, three arguments, result,
// error. The guest stores the request's address to PERM_HOST_DOORBELL, and the
// last two words are filled when the store ends. A failure has the result -1
// and one of newlib's errno values.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_HOST_PROTOCOL_H
#define PERM_HOST_PROTOCOL_H

/// The value of %o0 at the entry point if, and only if, there is a host.
#define PERM_HOST_MAGIC 0x5045524d
#define PERM_HOST_DOORBELL 0x80000f00

#define PERM_HOST_EXIT 1    // status
#define PERM_HOST_ARGS 2    // buffer, size -> bytes needed for argv's strings
#define PERM_HOST_OPEN 3    // path, flags below -> descriptor
#define PERM_HOST_CLOSE 4   // descriptor
#define PERM_HOST_READ 5    // descriptor, buffer, size -> bytes
#define PERM_HOST_WRITE 6   // descriptor, buffer, size -> bytes
#define PERM_HOST_SEEK 7    // descriptor, offset, whence (0, 1, 2) -> position
#define PERM_HOST_SIZE 8    // descriptor -> size, or ESPIPE for a stream
#define PERM_HOST_UNLINK 9  // path
#define PERM_HOST_RENAME 10 // old path, new path

#define PERM_OPEN_READ 1
#define PERM_OPEN_WRITE 2
#define PERM_OPEN_CREATE 4
#define PERM_OPEN_TRUNCATE 8
#define PERM_OPEN_APPEND 16
#define PERM_OPEN_EXCLUSIVE 32

/// The line that --interrupt-every raises, whatever the controller's mask.
#define PERM_STORM_INTERRUPT 13

#endif
