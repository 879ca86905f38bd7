"""boto3 against moto, with no policy. SQS takes every call at one path, and names the action in a header."""

import threading

import boto3
import pytest
from botocore.config import Config
from moto.moto_server.werkzeug_app import create_backend_app
from werkzeug.serving import make_server

from tests.repeats.agent import NO_POLICY


@pytest.fixture
def moto():
    server = make_server("127.0.0.1", 0, create_backend_app("sqs"), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


def sqs_at(url):
    session = boto3.Session("testing", "testing", region_name="us-east-1")
    return session.client("sqs", endpoint_url=url, config=Config(proxies={}, retries={"max_attempts": 0}))


def test_boto3_purges_and_then_deletes_a_queue(serve, moto, tmp_path, case):
    proxy = serve(NO_POLICY, f"sqlite:///{tmp_path}/ledger.db", environment={"UPSTREAM": moto})
    direct, guarded = sqs_at(moto), sqs_at(f"{proxy.url}/_w/{case}")
    queue = {"QueueUrl": direct.create_queue(QueueName=case)["QueueUrl"]}

    def messages():
        counts = direct.get_queue_attributes(**queue, AttributeNames=["ApproximateNumberOfMessages"])
        return int(counts["Attributes"]["ApproximateNumberOfMessages"])

    sent, retried = (guarded.send_message(**queue, MessageBody="hello") for _ in range(2))
    assert (retried["MessageId"], messages()) == (sent["MessageId"], 1)

    guarded.purge_queue(**queue)
    assert messages() == 0

    guarded.delete_queue(**queue)
    assert "QueueUrls" not in direct.list_queues(QueueNamePrefix=case)
