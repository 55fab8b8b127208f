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
#define PERM_HOST_OPEN 3    // path, flags below, permissions -> descriptor
#define PERM_HOST_CLOSE 4   // descriptor
#define PERM_HOST_READ 5    // descriptor, buffer, size -> bytes
#define PERM_HOST_WRITE 6   // descriptor, buffer, size -> bytes
#define PERM_HOST_SEEK 7    // descriptor, offset, whence (0, 1, 2) -> position
#define PERM_HOST_SIZE 8    // descriptor -> size, or ESPIPE for a stream
#define PERM_HOST_UNLINK 9  // path
#define PERM_HOST_RENAME 10 // old path, new path
#define PERM_HOST_ENVIRONMENT 11   // as ARGS, for the strings NAME=VALUE
#define PERM_HOST_STATUS 12        // descriptor, buffer for a status
#define PERM_HOST_DUPLICATE 13     // descriptor, least new one, exactly? -> new
#define PERM_HOST_TRUNCATE 14      // descriptor, size
#define PERM_HOST_MAKE_FOLDER 15   // path, permissions
#define PERM_HOST_REMOVE_FOLDER 16 // path
#define PERM_HOST_READ_FOLDER 17   // descriptor, entry's buffer, index -> 1, 0
#define PERM_HOST_ENTER 18         // descriptor of the new working folder
#define PERM_HOST_NAME 19          // descriptor, buffer, size -> bytes needed
#define PERM_HOST_READ_LINK 20     // descriptor, buffer, size -> bytes
#define PERM_HOST_ACCESS 21        // descriptor, read 4 + write 2 + execute 1
#define PERM_HOST_SET_MODE 22      // descriptor, permissions
#define PERM_HOST_SET_TIMES 23     // descriptor, address of two times

#define PERM_OPEN_READ 1
#define PERM_OPEN_WRITE 2
#define PERM_OPEN_CREATE 4
#define PERM_OPEN_TRUNCATE 8
#define PERM_OPEN_APPEND 16
#define PERM_OPEN_EXCLUSIVE 32
#define PERM_OPEN_PERMISSIONS 64 // Without this flag, a new file's are 0666.
#define PERM_OPEN_ALLOW_FOLDER 128
#define PERM_OPEN_ONLY_FOLDER 256
#define PERM_OPEN_NO_FOLLOW 512
#define PERM_OPEN_NAME_ONLY 1024 // Any kind of file, but not for its contents.

/// The absolute path by which the guest knows the one folder that it can reach.
#define PERM_HOST_ROOT "/dir"

// A time is three words: two of seconds, and nanoseconds or one of these.
#define PERM_TIME_KEEP (-1)
#define PERM_TIME_NOW (-2)

// A status is these words. A serial number stands for the host's inode: files
// are numbered as the guest first meets them, so that runs repeat.
#define PERM_STATUS_SERIAL 0
#define PERM_STATUS_MODE 1 // As st_mode. A standard stream is a device.
#define PERM_STATUS_LINKS 2
#define PERM_STATUS_SIZE 3
#define PERM_STATUS_FLAGS 4    // Those of OPEN.
#define PERM_STATUS_MODIFIED 5 // A time.
#define PERM_STATUS_WORDS 8

// A folder's entry is a word of serial number, a word of type (st_mode >> 12),
// and a name with its NUL. Entries are sorted by name, and index 0 lists anew.
#define PERM_ENTRY_BYTES 264

/// The line that --interrupt-every raises, whatever the controller's mask.
#define PERM_STORM_INTERRUPT 13

#endif
