"""A private certificate authority, and an upstream that serves one of its certificates."""

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.upstream import Upstream, answer

PEM = serialization.Encoding.PEM


class Authority:
    def __init__(self, folder, name):
        self._folder = folder
        self._name = _named(name)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.cert = folder / f"{name}.pem"
        signs_only = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
        self._write(self.cert, self._name, self._key, [x509.BasicConstraints(True, None), signs_only], 1)

    def issue(self, name, *, days=1, passphrase=None):
        """Issue a certificate for a host name, and return the paths of the certificate and its key."""
        key = ec.generate_private_key(ec.SECP256R1())
        cert_file, key_file = (self._folder / f"{self.cert.stem}-{name}.{kind}" for kind in ("crt", "key"))
        self._write(cert_file, _named(name), key, [x509.SubjectAlternativeName([x509.DNSName(name)])], days)
        encryption = (
            serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
        )
        key_file.write_bytes(key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, encryption))
        return cert_file, key_file

    def _write(self, path, subject, key, extensions, days):
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(
            self._name,
            subject,
            key.public_key(),
            x509.random_serial_number(),
            now - timedelta(days=7),
            now + timedelta(days=days),
        )
        for extension in (
            *extensions,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ):
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        path.write_bytes(builder.sign(self._key, hashes.SHA256()).public_bytes(PEM))


class TlsUpstream(Upstream):
    def __init__(self, cert, key, *, clients_of=None, newest=ssl.TLSVersion.TLSv1_3):
        super().__init__()
        self.url = f"https://localhost:{self.server_port}"
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(cert, key)
        context.maximum_version = newest
        if clients_of:
            context.load_verify_locations(clients_of.cert)
            context.verify_mode = ssl.CERT_REQUIRED
        # The handshake is left to the connection's own thread.
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)


def name_the_client(handler, arrival):
    """A scripted action that responds with the common name in the client's certificate."""
    answer(body={"client": handler.connection.getpeercert()["subject"][0][0][1]})(handler, arrival)


def _named(name):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
