// Preloaded into a server that would listen on every address.
import { Server } from 'node:net';

const { listen } = Server.prototype;
Server.prototype.listen = function (port, done) {
  return listen.call(this, Number(port), '127.0.0.1', () => {
    console.log(JSON.stringify({ port: this.address().port }));
    done?.();
  });
};
