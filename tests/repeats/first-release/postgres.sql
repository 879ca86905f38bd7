--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: onceward_chain_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_chain_row AS (
	"position" bigint,
	event_id bigint,
	key_id text,
	link bytea
);


--
-- Name: onceward_events_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_events_row AS (
	subject text,
	at double precision,
	actor text,
	type text,
	state text,
	detail json
);


--
-- Name: onceward_operations_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_operations_row AS (
	id text,
	version bigint,
	state text,
	needs_review boolean,
	created_at double precision,
	changed_at double precision,
	caller text,
	workflow_id text,
	"position" bigint,
	upstream text,
	route text,
	key text,
	fingerprint text,
	held_intent text,
	undone_by text,
	owner text,
	claim bigint,
	open_target text,
	due_at double precision,
	retained_from double precision,
	record json
);


--
-- Name: onceward_payloads_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_payloads_row AS (
	id text,
	data bytea
);


--
-- Name: onceward_processes_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_processes_row AS (
	id text,
	version bigint,
	beat_at double precision,
	record json
);


--
-- Name: onceward_tallies_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_tallies_row AS (
	id text,
	version bigint,
	changed_at double precision,
	needed_until double precision,
	record json
);


--
-- Name: onceward_upstreams_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_upstreams_row AS (
	id text,
	version bigint,
	record json
);


--
-- Name: onceward_workflows_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_workflows_row AS (
	id text,
	version bigint,
	caller text,
	name text,
	state text,
	needs_review boolean,
	created_at double precision,
	root_id text,
	approval text,
	due_at double precision,
	record json
);


--
-- Name: onceward_check_control(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_check_control(version_read bigint) RETURNS void
    LANGUAGE plpgsql STRICT
    AS $$
BEGIN
    IF version_read <> (SELECT version FROM onceward_control WHERE id = 'ledger') THEN
        PERFORM onceward_conflict();
    END IF;
END
$$;


--
-- Name: onceward_conflict(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_conflict() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE serialization_failure USING MESSAGE = 'another Onceward process committed first; this one will retry';
END
$$;


SET default_table_access_method = heap;

--
-- Name: onceward_chain; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_chain (
    "position" bigint NOT NULL,
    event_id bigint NOT NULL,
    key_id text,
    link bytea NOT NULL,
    remains bytea
);


--
-- Name: onceward_control; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_control (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    held boolean NOT NULL,
    restoring boolean NOT NULL,
    restored_at double precision NOT NULL,
    released_at double precision NOT NULL,
    keyring text
);


--
-- Name: onceward_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_events (
    id bigint NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    at double precision NOT NULL,
    actor text NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    detail json NOT NULL
);


--
-- Name: onceward_events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.onceward_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.onceward_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: onceward_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_migrations (
    version integer NOT NULL
);


--
-- Name: onceward_operations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_operations (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    state text NOT NULL,
    needs_review boolean NOT NULL,
    created_at double precision NOT NULL,
    changed_at double precision NOT NULL,
    caller text NOT NULL,
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    upstream text NOT NULL,
    route text,
    key text COLLATE pg_catalog."C",
    fingerprint text COLLATE pg_catalog."C",
    held_intent text COLLATE pg_catalog."C",
    undone_by text,
    owner text COLLATE pg_catalog."C",
    claim bigint,
    open_target text COLLATE pg_catalog."C",
    due_at double precision,
    retained_from double precision,
    record json NOT NULL
);


--
-- Name: onceward_payloads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_payloads (
    id text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL
);


--
-- Name: onceward_processes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_processes (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    beat_at double precision NOT NULL,
    record json NOT NULL
);


--
-- Name: onceward_tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_tallies (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    changed_at double precision NOT NULL,
    needed_until double precision NOT NULL,
    record json NOT NULL
);


--
-- Name: onceward_unsealed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_unsealed (
    first bigint NOT NULL,
    events bigint[] NOT NULL
);


--
-- Name: onceward_upstreams; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_upstreams (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    record json NOT NULL
);


--
-- Name: onceward_workflows; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_workflows (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    caller text NOT NULL,
    name text COLLATE pg_catalog."C",
    state text NOT NULL,
    needs_review boolean NOT NULL,
    created_at double precision NOT NULL,
    root_id text COLLATE pg_catalog."C",
    approval text,
    due_at double precision,
    record json NOT NULL
)
WITH (fillfactor='80');


--
-- Data for Name: onceward_chain; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_chain VALUES (1, 1, NULL, '\x79ecce9e8ff90310b77af0e313df2f6dda9cb14f0d8e0971f7d74e2fada6273c', NULL);
INSERT INTO public.onceward_chain VALUES (2, 2, NULL, '\xac8738ae2482bdc6916101f6a09bd143ecc523835473d4bd1c2c11c6bed5bcff', NULL);
INSERT INTO public.onceward_chain VALUES (3, 3, NULL, '\xbe698e5b5019c6acd5f2625d7b6824861dc46cc8f5fa59499930d857fcd8e9b6', NULL);
INSERT INTO public.onceward_chain VALUES (4, 4, NULL, '\xfe0d4936975753e693a1b5d9920e995be3b4e8e03d4fb2369be36d1e090b30c3', NULL);
INSERT INTO public.onceward_chain VALUES (5, 5, NULL, '\x8b1362d6a3c5f139da8fca022319cf811ab566851137328f106794a344ed8f6c', NULL);
INSERT INTO public.onceward_chain VALUES (6, 6, NULL, '\x5a6c19e9ca55c9b13d6a767c3a03f5f22f3c78a0e934eed3fda6183a81bbeb31', NULL);
INSERT INTO public.onceward_chain VALUES (7, 7, NULL, '\xa1999fa3a8c07573d930ac340e55ab31b28b9e4f076b22f64577150ed9922f10', NULL);
INSERT INTO public.onceward_chain VALUES (8, 8, NULL, '\x2d8259bb6b9863baa08f5ee2f3c6daa594656ce471e18f5086a7fd6c7018e4b2', NULL);
INSERT INTO public.onceward_chain VALUES (9, 9, NULL, '\xdd421d90ae7ec69f39c48aa354f5baa16bf0cbe9641fbd1259da0b92193c80f6', NULL);
INSERT INTO public.onceward_chain VALUES (10, 10, NULL, '\xa0152b9644d622126a3750fb1bb9c50e05f4d8aae0f3f480e8743939eeafc419', NULL);
INSERT INTO public.onceward_chain VALUES (11, 11, NULL, '\x84995ccebdb9b158df280ef566662c0fbcb014ad5f4589cf12d09b67adb9796e', NULL);
INSERT INTO public.onceward_chain VALUES (12, 12, NULL, '\xefdbe9856f3b5477db575325213ee18cb54fff9b94f8fbf84e9b649e08b898a0', NULL);
INSERT INTO public.onceward_chain VALUES (13, 13, NULL, '\x5b5c0ccde5bc29018cb3e82c7960599dd52f9635af5730c11187ff4e28948ef8', NULL);
INSERT INTO public.onceward_chain VALUES (14, 14, NULL, '\x051214141a10a6cfdfeae0d9684c5d7516e198b91abd237aab43b91cc1195b8d', NULL);
INSERT INTO public.onceward_chain VALUES (15, 15, NULL, '\x6f91beb5726ecf423a78e750fc4f65f85ffc724e9aa2d89c960197cee2d47565', NULL);
INSERT INTO public.onceward_chain VALUES (16, 16, NULL, '\x53b6c785a134abdd5324df90808335653be20eac4848e1a3c9e2ebbbe7c5a178', NULL);
INSERT INTO public.onceward_chain VALUES (17, 17, NULL, '\xc7b1ee51d1cb67d8700b0b526f5d5a119796cff82a0860ed7f1be46717520fcc', NULL);


--
-- Data for Name: onceward_control; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_control VALUES ('ledger', 1, false, false, 0, 0, NULL);


--
-- Data for Name: onceward_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (1, 'ea567141-500d-4fbc-82de-62061cb5938c', 1798748254.109896, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"76dbbd51e848ac11cdc9b6171d52437d"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (2, 'ea567141-500d-4fbc-82de-62061cb5938c', 1798748254.1309767, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"c3ceba4b0e1daa72a07777e68ecdcccd15e44fd801a77613d116e52d03c98169","reason":"The upstream answered 201.","stored":{"2":"36f741ad253fdc584b7c125f08b1f4d0"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (3, '9542e51a-cc54-4f79-a5e8-91f85c8f8750', 1798748254.135849, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"047058b0e9db94e552654a1cbcf7db01"},"request_sha256":"080a9ed428559ef602668b4c00f114f1a11c3f6b02a435f0bdc154578e4d7f22"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (4, '9542e51a-cc54-4f79-a5e8-91f85c8f8750', 1798748254.137396, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"e92a8c269da7f132bad4ec65a2ff533cd82b8eb8b05590c16e70353fb4e7892e","reason":"The upstream answered 201.","stored":{"2":"2c4a5c38bc07ba927b1b3d27bb8c3836"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (5, '9954e539-33d3-42d7-8d78-8fd9682e6f16', 1798748254.139852, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5b36d9a8a7ec96993b1295201ef48cc9"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (6, '9954e539-33d3-42d7-8d78-8fd9682e6f16', 1798748254.1412156, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"a4d7501702e2e6e8a4b7778ad8af5ff6923b97678bccc56f0aea48e4192341c8","reason":"The upstream answered 201.","stored":{"2":"96191ea0d67a2acdfeba3083098e5dbc"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (7, '9e89427b-3a8d-41ee-9b79-71d90a98b731', 1798748254.143552, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"59ab34b32f3bb6157b024afc22c5102c"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (8, '9e89427b-3a8d-41ee-9b79-71d90a98b731', 1798748254.14535, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"236083726100d6f969170a0489866b111abe8e18948f12e31c4520581f263cd8","reason":"The upstream answered 201.","stored":{"2":"d1ee0e6b6bf1fb35739eec213b0ff6e3"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (9, '47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf', 1798748254.148186, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"0fa97e73ace0ae45c3db27e397350c0f"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (10, '47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf', 1798748254.1494064, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"eab05576f2fabe4afa91e6c77bea75a776fb79514884082d7c7405d079645d1f","reason":"The upstream answered 201.","stored":{"2":"7307b3cdaaa4b61d4a8eaaaa55199d55"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (11, 'e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5', 1798748254.151749, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"10cc3884aa946e024653e7de8bd23db1"},"request_sha256":"080a9ed428559ef602668b4c00f114f1a11c3f6b02a435f0bdc154578e4d7f22"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (12, 'e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5', 1798748254.153806, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":null,"reason":"The connection to the upstream was dropped."}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (13, 'e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5', 1798748254.153806, 'onceward', 'needs_review', 'unknown', '{"reason":"The connection to the upstream was dropped. Its route gives no way to find out what happened."}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (14, '608471c4-50ed-44fa-84a7-93e631af2589', 1798748254.159035, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"79eb3aec395a106c0c6fd98924b2ee6c"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (15, '608471c4-50ed-44fa-84a7-93e631af2589', 1798748254.162099, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":null,"reason":"The connection to the upstream was dropped."}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (16, '6658bd2f-bce5-452a-bef8-f042ea7ebbc0', 1798748254.165473, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"dfdf37b7f112a0e7166275f535b5626c"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (17, '6658bd2f-bce5-452a-bef8-f042ea7ebbc0', 1798748254.168021, 'onceward', 'changed', 'not_executed', '{"was":"in_flight","attempt":1,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","reason":"The upstream answered 429.","stored":{"2":"36afc74a4208c148444e89a505a47df0"}}');


--
-- Data for Name: onceward_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_migrations VALUES (1);


--
-- Data for Name: onceward_operations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_operations VALUES ('ea567141-500d-4fbc-82de-62061cb5938c', 2, 'succeeded', false, 1798748254.109896, 1798748254.1309767, '', '1b204268e6e1e29340cbb11e15a273fa', 1, 'api', NULL, '07ace3f1cd5a0170f48338a64e4241319084d3fac1d11c6cf557670e34b51e64', '18a8f809a2b2fda9f2b1d4783e65ae9f', '420dadcd33e1503b938e0f5bb3d2df15', NULL, NULL, NULL, NULL, NULL, 1798748254.1309767, '{"id":"ea567141-500d-4fbc-82de-62061cb5938c","version":2,"state":"succeeded","reason":"The upstream answered 201.","created_at":1798748254.109896,"changed_at":1798748254.1309767,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":1,"upstream":"api","route":null,"method":"POST","path":"/action","key":"07ace3f1cd5a0170f48338a64e4241319084d3fac1d11c6cf557670e34b51e64","fingerprint":"18a8f809a2b2fda9f2b1d4783e65ae9f","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","held_intent":"420dadcd33e1503b938e0f5bb3d2df15","intent":"420dadcd33e1503b938e0f5bb3d2df15","target":"e518464b20364db03e82c0cec85c787a","payloads":2,"request_payload":"ea567141-500d-4fbc-82de-62061cb5938c/1","response_payload":"ea567141-500d-4fbc-82de-62061cb5938c/2","response_status":201,"response_sha256":"c3ceba4b0e1daa72a07777e68ecdcccd15e44fd801a77613d116e52d03c98169","timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.109896,"last_heard":1,"quiet_from":1798748254.1309767,"retained_from":1798748254.1309767}');
INSERT INTO public.onceward_operations VALUES ('9542e51a-cc54-4f79-a5e8-91f85c8f8750', 2, 'succeeded', false, 1798748254.135849, 1798748254.137396, '', '1b204268e6e1e29340cbb11e15a273fa', 2, 'api', NULL, 'b7a41c47f0ed1b8cd8e69825fac8cab0f52eeda69bc6ef7c78a03c5cd08081e1', '73284a6d45f925e8ef66cc57a16752ab', 'c5f37f6babf8651214d6128f179df13e', NULL, NULL, NULL, NULL, NULL, 1798748254.137396, '{"id":"9542e51a-cc54-4f79-a5e8-91f85c8f8750","version":2,"state":"succeeded","reason":"The upstream answered 201.","created_at":1798748254.135849,"changed_at":1798748254.137396,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":"pay","position":2,"upstream":"api","route":null,"method":"POST","path":"/account","key":"b7a41c47f0ed1b8cd8e69825fac8cab0f52eeda69bc6ef7c78a03c5cd08081e1","fingerprint":"73284a6d45f925e8ef66cc57a16752ab","arguments":"d6ab1496071bdc5b59f48ab5584e153c","held_intent":"c5f37f6babf8651214d6128f179df13e","intent":"c5f37f6babf8651214d6128f179df13e","target":"6e32538de27db0e04ab1cf39972cfe71","payloads":2,"request_payload":"9542e51a-cc54-4f79-a5e8-91f85c8f8750/1","request_bytes":3,"response_payload":"9542e51a-cc54-4f79-a5e8-91f85c8f8750/2","response_status":201,"response_sha256":"e92a8c269da7f132bad4ec65a2ff533cd82b8eb8b05590c16e70353fb4e7892e","timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.135849,"last_heard":1,"quiet_from":1798748254.137396,"retained_from":1798748254.137396}');
INSERT INTO public.onceward_operations VALUES ('9954e539-33d3-42d7-8d78-8fd9682e6f16', 2, 'succeeded', false, 1798748254.139852, 1798748254.1412156, '', '1b204268e6e1e29340cbb11e15a273fa', 3, 'api', NULL, '3cc95a4a941355f2d3e0a557aa85ee048bb19cbe15b9e37c0053d8fc923c6b13', '03fdf6f2cbfdf10fe96ba3edad72416f', '7b90ad96c5c3f1bf0dadd6b9d6cdebe7', NULL, NULL, NULL, NULL, NULL, 1798748254.1412156, '{"id":"9954e539-33d3-42d7-8d78-8fd9682e6f16","version":2,"state":"succeeded","reason":"The upstream answered 201.","created_at":1798748254.139852,"changed_at":1798748254.1412156,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":3,"upstream":"api","route":null,"method":"POST","path":"/other","key":"3cc95a4a941355f2d3e0a557aa85ee048bb19cbe15b9e37c0053d8fc923c6b13","fingerprint":"03fdf6f2cbfdf10fe96ba3edad72416f","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","held_intent":"7b90ad96c5c3f1bf0dadd6b9d6cdebe7","intent":"7b90ad96c5c3f1bf0dadd6b9d6cdebe7","target":"0649cdeadb1db5e501c29c608cd0c0c5","payloads":2,"request_payload":"9954e539-33d3-42d7-8d78-8fd9682e6f16/1","response_payload":"9954e539-33d3-42d7-8d78-8fd9682e6f16/2","response_status":201,"response_sha256":"a4d7501702e2e6e8a4b7778ad8af5ff6923b97678bccc56f0aea48e4192341c8","timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.139852,"last_heard":1,"quiet_from":1798748254.1412156,"retained_from":1798748254.1412156}');
INSERT INTO public.onceward_operations VALUES ('9e89427b-3a8d-41ee-9b79-71d90a98b731', 2, 'succeeded', false, 1798748254.143552, 1798748254.14535, '', '1b204268e6e1e29340cbb11e15a273fa', 4, 'api', 'chosen', 'c044ce7e726f9c9487bc801f677c9b3b5e01a79ce6e5072206e57440cb05369f', 'a0a355271ddf2260b1298d92778431da', 'f77a635d6ab7a063e97d258ce31ced6b', NULL, NULL, NULL, NULL, NULL, 1798748254.14535, '{"id":"9e89427b-3a8d-41ee-9b79-71d90a98b731","version":2,"state":"succeeded","reason":"The upstream answered 201.","created_at":1798748254.143552,"changed_at":1798748254.14535,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":4,"upstream":"api","route":"chosen","method":"POST","path":"/chosen","key":"c044ce7e726f9c9487bc801f677c9b3b5e01a79ce6e5072206e57440cb05369f","fingerprint":"a0a355271ddf2260b1298d92778431da","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","held_intent":"f77a635d6ab7a063e97d258ce31ced6b","intent":"f77a635d6ab7a063e97d258ce31ced6b","target":"d582cb1ba1144110d2f72ea0eb0ce53c","payloads":2,"request_payload":"9e89427b-3a8d-41ee-9b79-71d90a98b731/1","response_payload":"9e89427b-3a8d-41ee-9b79-71d90a98b731/2","response_status":201,"response_sha256":"236083726100d6f969170a0489866b111abe8e18948f12e31c4520581f263cd8","timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.143552,"last_heard":1,"quiet_from":1798748254.14535,"retained_from":1798748254.14535}');
INSERT INTO public.onceward_operations VALUES ('47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf', 2, 'succeeded', false, 1798748254.148186, 1798748254.1494064, '', '1b204268e6e1e29340cbb11e15a273fa', 5, 'api', NULL, '2ddd7b27b263532fdeaea797ea77faa77c6ae8a6c88739d27f26f44f78f672af', '7b25b737a9739ecb54346deba659d67b', '4e90ee1ac84531cece821262f9f1f3bb', NULL, NULL, NULL, NULL, NULL, 1798748254.1494064, '{"id":"47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf","version":2,"state":"succeeded","reason":"The upstream answered 201.","created_at":1798748254.148186,"changed_at":1798748254.1494064,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":5,"upstream":"api","route":null,"method":"POST","path":"/own-key","key":"2ddd7b27b263532fdeaea797ea77faa77c6ae8a6c88739d27f26f44f78f672af","fingerprint":"7b25b737a9739ecb54346deba659d67b","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","held_intent":"4e90ee1ac84531cece821262f9f1f3bb","intent":"4e90ee1ac84531cece821262f9f1f3bb","target":"2f22fae7a2926c62c3d32129dd2914ef","payloads":2,"request_payload":"47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf/1","response_payload":"47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf/2","response_status":201,"response_sha256":"eab05576f2fabe4afa91e6c77bea75a776fb79514884082d7c7405d079645d1f","timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.148186,"last_heard":1,"quiet_from":1798748254.1494064,"retained_from":1798748254.1494064}');
INSERT INTO public.onceward_operations VALUES ('e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5', 2, 'unknown', true, 1798748254.151749, 1798748254.153806, '', '1b204268e6e1e29340cbb11e15a273fa', 6, 'api', NULL, 'd903ff75e8ad779a1a459b2348937fe752357d6a6bf965a422f5324735158975', '4ff4764974063ab05103c0e83e50574b', '8df6ed643212715f7a0f90783a701690', NULL, NULL, NULL, 'e306318f29326989eba0ed90b9b93d14', NULL, NULL, '{"id":"e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5","version":2,"state":"unknown","reason":"The connection to the upstream was dropped. Its route gives no way to find out what happened.","needs_review":true,"created_at":1798748254.151749,"changed_at":1798748254.153806,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":6,"upstream":"api","route":null,"method":"POST","path":"/lost","key":"d903ff75e8ad779a1a459b2348937fe752357d6a6bf965a422f5324735158975","fingerprint":"4ff4764974063ab05103c0e83e50574b","arguments":"d6ab1496071bdc5b59f48ab5584e153c","held_intent":"8df6ed643212715f7a0f90783a701690","intent":"8df6ed643212715f7a0f90783a701690","target":"e306318f29326989eba0ed90b9b93d14","untold":true,"payloads":1,"request_payload":"e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5/1","request_bytes":3,"timeout_s":30.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798748254.151749,"last_heard":1,"quiet_from":1798748254.153806,"backoff_s":0.35311269299122056,"retry_at":1798748254.5069187,"give_up_at":2114108254.153806,"open_target":"e306318f29326989eba0ed90b9b93d14"}');
INSERT INTO public.onceward_operations VALUES ('608471c4-50ed-44fa-84a7-93e631af2589', 2, 'unknown', false, 1798748254.159035, 1798748254.162099, '', '1b204268e6e1e29340cbb11e15a273fa', 7, 'api', 'keyed', 'eaa7af046ec24b3055dd3f15ab673dff27f36e517a51072068d08605beded7c3', '2304b10862686bcfb323e20193f8fab2', 'ce29a43ee11d190f0b88395705f63b31', NULL, NULL, NULL, '7cda94d7a27d3261407c105836eb119c', 2114108224.160035, NULL, '{"id":"608471c4-50ed-44fa-84a7-93e631af2589","version":2,"state":"unknown","reason":"The connection to the upstream was dropped.","created_at":1798748254.159035,"changed_at":1798748254.162099,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":7,"upstream":"api","route":"keyed","method":"POST","path":"/keyed/lost","key":"eaa7af046ec24b3055dd3f15ab673dff27f36e517a51072068d08605beded7c3","fingerprint":"2304b10862686bcfb323e20193f8fab2","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","held_intent":"ce29a43ee11d190f0b88395705f63b31","intent":"ce29a43ee11d190f0b88395705f63b31","target":"7cda94d7a27d3261407c105836eb119c","credential":"7ee207df0ba29655264a96f6269b1d8142230788550a1b393e692c911248cb87","untold":true,"payloads":1,"request_payload":"608471c4-50ed-44fa-84a7-93e631af2589/1","timeout_s":30.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798748254.159035,"last_heard":1,"quiet_from":1798748254.162099,"provider_key_expires_at":2114108254.159035,"backoff_s":0.20584855756445947,"retry_at":1798748254.3679473,"give_up_at":2114108254.162099,"open_target":"7cda94d7a27d3261407c105836eb119c","due_at":2114108224.160035}');
INSERT INTO public.onceward_operations VALUES ('6658bd2f-bce5-452a-bef8-f042ea7ebbc0', 2, 'not_executed', false, 1798748254.165473, 1798748254.168021, '', '1b204268e6e1e29340cbb11e15a273fa', 8, 'api', 'keyed', 'f3ebe96a856dc0146f7f0a830b75b4213b182b71c99e4dcc7ee300aa8dd5fe72', '488c4ae3debcf674d189a913323a9040', NULL, NULL, NULL, NULL, NULL, NULL, 1798748254.168021, '{"id":"6658bd2f-bce5-452a-bef8-f042ea7ebbc0","version":2,"reason":"The upstream answered 429.","created_at":1798748254.165473,"changed_at":1798748254.168021,"workflow_id":"1b204268e6e1e29340cbb11e15a273fa","workflow":"task","step":null,"position":8,"upstream":"api","route":"keyed","method":"POST","path":"/keyed/refused","key":"f3ebe96a856dc0146f7f0a830b75b4213b182b71c99e4dcc7ee300aa8dd5fe72","fingerprint":"488c4ae3debcf674d189a913323a9040","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","intent":"cf260e8bbe68c13fa39877ad9daaa926","target":"2ee7351b3fb9031ce3dff80a0f327ecb","credential":"85a66da5e9a6cfd93c2b475b6e389fdb39685e0f7000d2ceb30ce4fc547d09c3","payloads":2,"request_payload":"6658bd2f-bce5-452a-bef8-f042ea7ebbc0/1","response_payload":"6658bd2f-bce5-452a-bef8-f042ea7ebbc0/2","response_status":429,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","timeout_s":30.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798748254.165473,"last_heard":1,"provider_key_expires_at":2114108254.165473,"retained_from":1798748254.168021}');


--
-- Data for Name: onceward_payloads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_payloads VALUES ('ea567141-500d-4fbc-82de-62061cb5938c/1', '\x5b22504f5354222c222f616374696f6e222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22782d616d7a2d746172676574222c225075726765225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('ea567141-500d-4fbc-82de-62061cb5938c/2', '\x5b3230312c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226d616465223a20222f616374696f6e227d');
INSERT INTO public.onceward_payloads VALUES ('9542e51a-cc54-4f79-a5e8-91f85c8f8750/1', '\x5b22504f5354222c222f6163636f756e74222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b227865726f2d74656e616e742d6964222c227431225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a5b315d');
INSERT INTO public.onceward_payloads VALUES ('9542e51a-cc54-4f79-a5e8-91f85c8f8750/2', '\x5b3230312c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226d616465223a20222f6163636f756e74227d');
INSERT INTO public.onceward_payloads VALUES ('9954e539-33d3-42d7-8d78-8fd9682e6f16/1', '\x5b22504f5354222c222f6f74686572222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22782d726567696f6e222c2261225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('9954e539-33d3-42d7-8d78-8fd9682e6f16/2', '\x5b3230312c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226d616465223a20222f6f74686572227d');
INSERT INTO public.onceward_payloads VALUES ('9e89427b-3a8d-41ee-9b79-71d90a98b731/1', '\x5b22504f5354222c222f63686f73656e222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c226a616e225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('9e89427b-3a8d-41ee-9b79-71d90a98b731/2', '\x5b3230312c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226d616465223a20222f63686f73656e227d');
INSERT INTO public.onceward_payloads VALUES ('47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf/1', '\x5b22504f5354222c222f6f776e2d6b6579222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c226a616e225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('47a2ba7b-fb41-4d12-86df-7f1bf48b2ccf/2', '\x5b3230312c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226d616465223a20222f6f776e2d6b6579227d');
INSERT INTO public.onceward_payloads VALUES ('e72ff1f2-4c95-47a0-bcb5-ef4ad76732e5/1', '\x5b22504f5354222c222f6c6f7374222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b227865726f2d74656e616e742d6964222c227431225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a5b315d');
INSERT INTO public.onceward_payloads VALUES ('608471c4-50ed-44fa-84a7-93e631af2589/1', '\x5b22504f5354222c222f6b657965642f6c6f7374222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c226d696e65225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('6658bd2f-bce5-452a-bef8-f042ea7ebbc0/1', '\x5b22504f5354222c222f6b657965642f72656675736564222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c226d696e65225d5d5d0a');
INSERT INTO public.onceward_payloads VALUES ('6658bd2f-bce5-452a-bef8-f042ea7ebbc0/2', '\x5b3432392c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b7d');


--
-- Data for Name: onceward_processes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_processes VALUES ('a8a0e49ccd447b00', 1, 1798748254.079229, '{"id":"a8a0e49ccd447b00","version":1,"beat_at":1798748254.079229}');


--
-- Data for Name: onceward_tallies; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: onceward_unsealed; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: onceward_upstreams; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_upstreams VALUES ('api', 1, '{"id":"api","version":1}');


--
-- Data for Name: onceward_workflows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_workflows VALUES ('1b204268e6e1e29340cbb11e15a273fa', 16, '', 'task', 'open', false, 1798748254.109896, NULL, NULL, NULL, '{"id":"1b204268e6e1e29340cbb11e15a273fa","version":16,"caller":"","name":"task","created_at":1798748254.109896,"changed_at":1798748254.109896,"operations":8,"succeeded":{"api.chosen":1},"last_writes":{"api":"6658bd2f-bce5-452a-bef8-f042ea7ebbc0"},"size":8,"last_sent_at":1798748254.165473}');


--
-- Name: onceward_events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.onceward_events_id_seq', 17, true);


--
-- Name: onceward_chain onceward_chain_event_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_chain
    ADD CONSTRAINT onceward_chain_event_id_key UNIQUE (event_id);


--
-- Name: onceward_chain onceward_chain_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_chain
    ADD CONSTRAINT onceward_chain_pkey PRIMARY KEY ("position");


--
-- Name: onceward_control onceward_control_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_control
    ADD CONSTRAINT onceward_control_pkey PRIMARY KEY (id);


--
-- Name: onceward_events onceward_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_events
    ADD CONSTRAINT onceward_events_pkey PRIMARY KEY (id);


--
-- Name: onceward_migrations onceward_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_migrations
    ADD CONSTRAINT onceward_migrations_pkey PRIMARY KEY (version);


--
-- Name: onceward_operations onceward_one_holder_per_intent; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_operations
    ADD CONSTRAINT onceward_one_holder_per_intent UNIQUE (held_intent);


--
-- Name: onceward_operations onceward_one_operation_per_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_operations
    ADD CONSTRAINT onceward_one_operation_per_key UNIQUE (key);


--
-- Name: onceward_operations onceward_operations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_operations
    ADD CONSTRAINT onceward_operations_pkey PRIMARY KEY (id);


--
-- Name: onceward_payloads onceward_payloads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_payloads
    ADD CONSTRAINT onceward_payloads_pkey PRIMARY KEY (id);


--
-- Name: onceward_processes onceward_processes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_processes
    ADD CONSTRAINT onceward_processes_pkey PRIMARY KEY (id);


--
-- Name: onceward_tallies onceward_tallies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_tallies
    ADD CONSTRAINT onceward_tallies_pkey PRIMARY KEY (id);


--
-- Name: onceward_unsealed onceward_unsealed_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_unsealed
    ADD CONSTRAINT onceward_unsealed_pkey PRIMARY KEY (first);


--
-- Name: onceward_upstreams onceward_upstreams_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_upstreams
    ADD CONSTRAINT onceward_upstreams_pkey PRIMARY KEY (id);


--
-- Name: onceward_workflows onceward_workflows_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_workflows
    ADD CONSTRAINT onceward_workflows_pkey PRIMARY KEY (id);


--
-- Name: onceward_events_by_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_events_by_subject ON public.onceward_events USING btree (subject);


--
-- Name: onceward_operations_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_by_age ON public.onceward_operations USING btree (created_at, "position");


--
-- Name: onceward_operations_by_caller; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_by_caller ON public.onceward_operations USING btree (caller, created_at, "position") WHERE (caller <> ''::text);


--
-- Name: onceward_operations_by_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_by_fingerprint ON public.onceward_operations USING btree (fingerprint);


--
-- Name: onceward_operations_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_by_state ON public.onceward_operations USING btree (state, created_at, "position") WHERE (state <> 'succeeded'::text);


--
-- Name: onceward_operations_by_workflow; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_by_workflow ON public.onceward_operations USING btree (workflow_id, created_at, "position");


--
-- Name: onceward_operations_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_due ON public.onceward_operations USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: onceward_operations_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_open ON public.onceward_operations USING btree (open_target) WHERE (open_target IS NOT NULL);


--
-- Name: onceward_operations_owned; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_owned ON public.onceward_operations USING btree (owner) WHERE (owner IS NOT NULL);


--
-- Name: onceward_operations_retained; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_retained ON public.onceward_operations USING btree (retained_from) WHERE (retained_from IS NOT NULL);


--
-- Name: onceward_operations_to_review; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_to_review ON public.onceward_operations USING btree (created_at, "position") WHERE needs_review;


--
-- Name: onceward_workflows_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_by_age ON public.onceward_workflows USING btree (created_at, id) WHERE (name IS NOT NULL);


--
-- Name: onceward_workflows_by_caller; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_by_caller ON public.onceward_workflows USING btree (caller, created_at, id) WHERE ((name IS NOT NULL) AND (caller <> ''::text));


--
-- Name: onceward_workflows_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_by_name ON public.onceward_workflows USING btree (name) WHERE (name IS NOT NULL);


--
-- Name: onceward_workflows_by_root; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_by_root ON public.onceward_workflows USING btree (root_id) WHERE (root_id IS NOT NULL);


--
-- Name: onceward_workflows_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_by_state ON public.onceward_workflows USING btree (state, created_at, id) WHERE (state <> 'open'::text);


--
-- Name: onceward_workflows_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_due ON public.onceward_workflows USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: onceward_workflows_to_review; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_workflows_to_review ON public.onceward_workflows USING btree (created_at, id) WHERE needs_review;


--
-- PostgreSQL database dump complete
--


