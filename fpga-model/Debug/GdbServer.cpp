//===- GdbServer.cpp - Serves one debugger on the loopback interface ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Debug/GdbServer.h"
#include "Debug/GdbStub.h"
#include "llvm/Support/Errno.h"
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

using namespace llvm;
using namespace perm;
using namespace perm::model;

static Expected<Descriptor> acceptOne(uint16_t Port,
                                      function_ref<void(uint16_t)> Announce) {
  sockaddr_in Address = {};
  Address.sin_family = AF_INET;
  Address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  Address.sin_port = htons(Port);
  auto *Generic = reinterpret_cast<sockaddr *>(&Address);
  socklen_t Size = sizeof(Address);
  const int On = 1;

  Descriptor Listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (Listener &&
      !setsockopt(Listener.get(), SOL_SOCKET, SO_REUSEADDR, &On, sizeof(On)) &&
      !setsockopt(Listener.get(), IPPROTO_TCP, TCP_NODELAY, &On, sizeof(On)) &&
      !bind(Listener.get(), Generic, Size) && !listen(Listener.get(), 1) &&
      !getsockname(Listener.get(), Generic, &Size)) {
    Announce(ntohs(Address.sin_port));
    Descriptor Peer(
        sys::RetryAfterSignal(-1, accept, Listener.get(), nullptr, nullptr));
    if (Peer)
      return Peer;
  }
  return createStringError("cannot listen on 127.0.0.1:" + Twine(Port) + ": " +
                           errnoAsErrorCode().message());
}

Expected<Stop> model::serveGdb(Simulator &Sim, uint16_t Port,
                               uint64_t MaxInstructions,
                               function_ref<void(uint16_t)> OnListening) {
  Expected<Descriptor> Peer = acceptOne(Port, OnListening);
  if (!Peer)
    return Peer.takeError();
  int Fd = Peer->get();
  // All that a debugger sends to a running guest is Ctrl-C, or its hang-up.
  GdbStub Stub(Sim, [Fd] {
    pollfd Request = {Fd, POLLIN, 0};
    return poll(&Request, 1, 0) > 0;
  });
  Stub.setInstructionLimit(MaxInstructions);

  while (Stub.session() == GdbStub::Session::Open) {
    char Buffer[GdbStub::MaxPacketSize];
    ssize_t Size =
        sys::RetryAfterSignal(-1, recv, Fd, &Buffer[0], sizeof(Buffer), 0);
    if (Size <= 0)
      break;
    // A failed send shows as the end of the next recv.
    Stub.receive({Buffer, size_t(Size)}, [Fd](StringRef Bytes) {
      send(Fd, Bytes.data(), Bytes.size(), MSG_NOSIGNAL);
    });
  }
  if (Stub.session() == GdbStub::Session::Detached)
    return Sim.run(MaxInstructions - Sim.instructions());
  Stop Why = Sim.run(0);
  bool Ended =
      Why != Stop::Limit || Stub.session() == GdbStub::Session::Finished;
  return Ended ? Why : Stop::Breakpoint;
}
