// A socket.io relay with no rules, sign-in or storage: the transport that Foundry uses. `node relay.js PORT` runs it.
import { createServer } from "node:http";
import { Server } from "socket.io";

const FRAME_BYTES = 400;
const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });

io.on("connection", (socket) => {
  const { table } = socket.handshake.query;
  socket.join(table);
  socket.emit("frame", {});
  socket.on("frame", (command) => {
    // One frame for all six, as large as the floor's: the sender's copy is its acknowledgement.
    const padding = " ".repeat(Math.max(0, FRAME_BYTES - 50 - JSON.stringify(command).length));
    io.to(table).emit("frame", { ack: command.id, command, padding });
  });
});

http.listen(Number(process.argv[2]), "127.0.0.1");
