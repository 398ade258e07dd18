import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_forward = httpx.Client(trust_env=False)


@contextmanager
def listening(handle):
    """Serves `handle(request, body)`, which gives a status and a body, or None to drop the connection."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            reply = handle(self, self.rfile.read(int(self.headers.get("content-length", 0))))
            if reply is not None:
                self.send_response(reply[0])
                self.end_headers()
                self.wfile.write(reply[1])

        do_POST = do_GET

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def forward(url, request, body):
    headers = {name: request.headers[name] for name in ("authorization", "content-type") if name in request.headers}
    response = _forward.request(request.command, url + request.path, headers=headers, content=body)
    return response.status_code, response.content
