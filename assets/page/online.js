// The connection to the host of an online game, which is at the page's own address.
"use strict";

/** @type {WebSocket | undefined} */
let socket;

/** Connects, in place of any connection that there is. */
function connect() {
  disconnect();
  const own = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  socket = Object.assign(own, { binaryType: /** @type {const} */ ("arraybuffer") });
  own.onopen = () => send({ type: "connected" });
  own.onmessage = ({ data }) => {
    const letters = Array.from(new Uint8Array(data), (byte) => String.fromCharCode(byte));
    send({ type: "received", base64: btoa(letters.join("")) });
  };
  own.onclose = () => send({ type: "disconnected" });
}

/** Ends the connection after what has been sent, and tells the program nothing more of it. */
function disconnect() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
}

/** @param {Span} bytes */
function sendToHost(bytes) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(bytesAt(bytes).slice());
}
