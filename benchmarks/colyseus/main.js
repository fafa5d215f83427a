// One Colyseus process that stores nothing. The uWebSockets transport is not used, because its
// native library is not published on npm.
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { GolfRoom } from "./room.js";

// Samedeal sends no keepalive to a client that is talking, so neither does this.
const transport = new WebSocketTransport({ pingInterval: 0, perMessageDeflate: false });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("golf", GolfRoom);
await server.listen(0, "127.0.0.1", 4096);
console.log(`Colyseus is at http://127.0.0.1:${transport.server.address().port}`);
