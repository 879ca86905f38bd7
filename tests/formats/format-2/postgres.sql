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
-- Name: onceward_pointers_row; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public.onceward_pointers_row AS (
	id text,
	version bigint,
	workflow_id text,
	record json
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
-- Name: onceward_conflict(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_conflict() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE serialization_failure USING MESSAGE = 'another Onceward process committed first; this one will retry';
END
$$;


--
-- Name: onceward_history(bigint[], double precision[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_history(ids bigint[], times double precision[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
    lacks_events boolean := onceward_lacks_events(ids, times);
    ledger record;
BEGIN
    SELECT restoring, restored_at, last_event.id, last_event.at,
        (SELECT bool_and(mark = xmin::text || '/' || tableoid::text) IS NOT TRUE FROM onceward_identity) AS is_copy
    INTO ledger FROM onceward_control
    LEFT JOIN (SELECT id, at FROM onceward_events ORDER BY id DESC LIMIT 1) AS last_event ON TRUE
    WHERE onceward_control.id = 'ledger';
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF lacks_events OR ledger.is_copy THEN
        -- A dump adds a table's primary key after its rows. A hold before that would miss some operations.
        PERFORM FROM unnest(ARRAY[
            'workflows', 'operations', 'payloads', 'events', 'chain', 'unsealed', 'control', 'upstreams',
            'tallies', 'pointers', 'identity'
        ]) AS name
        WHERE NOT EXISTS (SELECT FROM pg_index WHERE indrelid = to_regclass('onceward_' || name) AND indisprimary);
        IF FOUND THEN
            RETURN NULL;
        END IF;
    END IF;
    RETURN json_build_array(
        date_part('epoch', pg_postmaster_start_time()),
        lacks_events, ledger.is_copy, ledger.restoring, ledger.restored_at, ledger.id, ledger.at
    );
END
$$;


--
-- Name: onceward_lacks_events(bigint[], double precision[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_lacks_events(ids bigint[], times double precision[]) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    FOR n IN 1 .. cardinality(ids) LOOP
        PERFORM FROM onceward_events WHERE id = ids[n] AND at = times[n];
        CONTINUE WHEN FOUND;
        PERFORM FROM onceward_chain WHERE event_id = ids[n] AND remains IS NOT NULL;
        IF NOT FOUND THEN
            RETURN TRUE;
        END IF;
    END LOOP;
    RETURN FALSE;
END
$$;


--
-- Name: onceward_mark_identity(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_mark_identity() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM onceward_identity;
    INSERT INTO onceward_identity
    VALUES (pg_current_xact_id()::xid::text || '/' || to_regclass('onceward_identity')::oid::text);
END
$$;


--
-- Name: onceward_require_control_version(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.onceward_require_control_version(version_read bigint) RETURNS void
    LANGUAGE plpgsql STRICT
    AS $$
BEGIN
    IF version_read <> (SELECT version FROM onceward_control WHERE id = 'ledger') THEN
        PERFORM onceward_conflict();
    END IF;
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
    hold_released_at double precision NOT NULL,
    keyring text,
    stepped_back_s double precision DEFAULT 0 NOT NULL,
    stepped_forward_s double precision DEFAULT 0 NOT NULL,
    unwatched_s double precision DEFAULT 0 NOT NULL,
    provider_keys_void_before double precision DEFAULT 0 NOT NULL,
    stepped_at double precision DEFAULT 0 NOT NULL,
    padded_s double precision DEFAULT 0 NOT NULL,
    token_secret text DEFAULT ''::text NOT NULL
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
-- Name: onceward_identity; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_identity (
    mark text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: onceward_indexed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_indexed (
    id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);


--
-- Name: onceward_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_migrations (
    version integer NOT NULL
);


--
-- Name: onceward_names; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_names (
    kind text NOT NULL,
    name text NOT NULL,
    "position" bigint NOT NULL,
    origin text,
    retired boolean NOT NULL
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
-- Name: onceward_pointers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_pointers (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    workflow_id text NOT NULL COLLATE pg_catalog."C",
    record json NOT NULL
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
-- Name: onceward_retry_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_retry_counts (
    operation_id text NOT NULL COLLATE pg_catalog."C",
    answer text NOT NULL,
    retries bigint NOT NULL,
    last_at double precision NOT NULL
)
WITH (fillfactor='70');


--
-- Name: onceward_sign_outs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_sign_outs (
    operator text NOT NULL,
    session text NOT NULL,
    expires_at bigint NOT NULL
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
-- Name: onceward_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.onceward_terms (
    created_at double precision NOT NULL,
    term integer NOT NULL,
    id_start text NOT NULL COLLATE pg_catalog."C"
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

INSERT INTO public.onceward_chain VALUES (1, 1, NULL, '\x7b251b90e01e9449d25ea3a1934503c74b3742c4ac288281395022aee80bf63e', '\x4b9be2edcf74a860e3707050d641cb20488069be41e804e7a638ddcae910b763890f5172a09760549cf8c438d85bf91e9306d0e684ae4f925d9de76f035dd216');
INSERT INTO public.onceward_chain VALUES (2, 2, NULL, '\x2f8e278005f89d89a14809df9062dea27943c67a5f0f3d9296e83ca345fb7c9d', '\xbcd340b227710dcaa6402888eed1dd6168717c4b87dfbaebca2b247bdeeac9b4065db5cb02eff038dcf23eea0da55df34053ae0e2193ad78cf81825711c6afb9');
INSERT INTO public.onceward_chain VALUES (3, 3, NULL, '\x5f4ac7ffa46703cf4c0b5bfd9552ab95bff40a428ac9d3fd639a3e25faa8814d', NULL);
INSERT INTO public.onceward_chain VALUES (4, 4, NULL, '\xf24cc547335e76fb7e9f920a7e93f65608bbee1679dcccaffd8479b62791d791', NULL);
INSERT INTO public.onceward_chain VALUES (5, 5, NULL, '\x2af6cb54ea04cd00f6a07b5186ef74da2b933bbc88a32b787a6b92791938d764', NULL);
INSERT INTO public.onceward_chain VALUES (6, 6, NULL, '\xcefce54e0916a2c0392bdf020f8acfe9115666f16fba88ed4ea500a6ac0eb650', NULL);
INSERT INTO public.onceward_chain VALUES (7, 7, NULL, '\xf297ed500f2a1eb1d0e6333b464fab2a7b40a5259caca5dc160fea403f4d8705', NULL);
INSERT INTO public.onceward_chain VALUES (8, 8, NULL, '\x798add5e6b233a03b6b55f9d638f0d2565a6d1595f3cf3dc7c45460380273634', NULL);
INSERT INTO public.onceward_chain VALUES (9, 9, NULL, '\x5dcdbf312e90599ecd83969233a784d4ff0bcea6d7c2c71ba51f1dfa82d18aac', NULL);
INSERT INTO public.onceward_chain VALUES (10, 10, NULL, '\xda8fa77393ce017113ae1e363ed50aaf9709cdc5cbb83725ee1282e6a40a078a', NULL);
INSERT INTO public.onceward_chain VALUES (11, 11, NULL, '\xce7de098be8decfd8b207138a0aa579872ec282e065309b3670fd6c9e88c27b5', NULL);
INSERT INTO public.onceward_chain VALUES (12, 12, NULL, '\x3783d8175802d77d57a586a1e65441e4df65be0ceef7a6dda0ab3f240f9501d7', NULL);
INSERT INTO public.onceward_chain VALUES (13, 13, NULL, '\xc66a125390b7bb48adc3ed995130f4b670ed16619108bb583d41e63b9bb66f9c', NULL);
INSERT INTO public.onceward_chain VALUES (14, 14, NULL, '\x0f34ce335a7ed72990aa768cac1e70533201f508a68d2479faee9dd0b6f1a96a', NULL);
INSERT INTO public.onceward_chain VALUES (15, 15, NULL, '\xe62f24df3bc1972fdf8fa30ca24a6a2fc96d47096948bf6689d413eddf7d140d', NULL);
INSERT INTO public.onceward_chain VALUES (16, 16, NULL, '\xbb87a4b6c013c1c0e221f80e6446f395fff767d86ce56f3d4c7df25a0d1323ad', NULL);
INSERT INTO public.onceward_chain VALUES (17, 17, NULL, '\xceb046fce6648bae2d12cc2bcef7d14cc11a00c92f33e6f70e643b2bb5737ea0', NULL);
INSERT INTO public.onceward_chain VALUES (18, 18, NULL, '\x5ac4dd022d25029d5fd0a167c1a13c63f31f571567e62dadae4869e9fcd68852', NULL);
INSERT INTO public.onceward_chain VALUES (19, 19, NULL, '\xd002d33bd7c2c282822e9bdb94cdbdac9c437b6a125c40f25bda13a210ad89ff', NULL);
INSERT INTO public.onceward_chain VALUES (20, 20, NULL, '\x73dbb4b146d0e0fc8c29b272b52884b355cd2308c7a91c29ccd74270e9ed470a', NULL);
INSERT INTO public.onceward_chain VALUES (21, 21, NULL, '\x92275b3ef7c245b6e51d775f2183609bddc7d7c51f24f71ee88cf738233910e3', NULL);
INSERT INTO public.onceward_chain VALUES (22, 22, NULL, '\xa6e2b053d39eed4fd72f5f9d3b69dae21b8a7e2eb36512a4a2c872f371cffb81', NULL);
INSERT INTO public.onceward_chain VALUES (23, 23, '05aebc50', '\xad40e9e7697e897440eed737166d7db84626caa3432434c60b6e86abff3c867f', NULL);
INSERT INTO public.onceward_chain VALUES (24, 24, '05aebc50', '\x00079546a47d9bfc87f91cc0f71138d37b1c30392604669560aa74dda24493a2', NULL);
INSERT INTO public.onceward_chain VALUES (25, 25, '05aebc50', '\xcc8b0b4fffcb6cdfa77513da30a117cb9a837decfac6821cdce4d39a61fc3972', NULL);
INSERT INTO public.onceward_chain VALUES (26, 26, 'e1cb0222', '\x4cfeab7612d1130a19acd2fd79bd4f0b7c9283b5e533c0269aa0edd750c6fdef', NULL);
INSERT INTO public.onceward_chain VALUES (27, 27, 'e1cb0222', '\xcaa6d9651e08c9cb12f61994125f5d11f55c95301ac2716305b51f82416e3f87', NULL);
INSERT INTO public.onceward_chain VALUES (28, 28, 'e1cb0222', '\xf82346dfc513e611a983b257cb357085a4ac45c62164557112fe64cc381a72b7', NULL);
INSERT INTO public.onceward_chain VALUES (29, 29, 'e1cb0222', '\x8881f0cc7e2d9ba8bbb6bd0a7e3d1a6be07bd279c41e9bce6c71b00a1c8ab052', NULL);
INSERT INTO public.onceward_chain VALUES (30, 30, 'e1cb0222', '\x65cd682ca29bbc33a74c42c5218aa91f272b12070648c266000b042b40ee45f0', NULL);
INSERT INTO public.onceward_chain VALUES (31, 31, 'e1cb0222', '\xdfc593306a7014bc5796329801e81ddcde86e59603e241340de07782745bddf6', NULL);
INSERT INTO public.onceward_chain VALUES (32, 32, 'e1cb0222', '\x0778cc4f2169ce1f72fb31e39a214e8a966a4f061559f2b4a8cfe2182ce06664', NULL);
INSERT INTO public.onceward_chain VALUES (33, 33, 'e1cb0222', '\x2421de78ff478b23a52c4cd9e86aa07f52ca6aedb3db6e4b8dc3392d06d865f6', NULL);
INSERT INTO public.onceward_chain VALUES (34, 34, 'e1cb0222', '\xcebd9a7ee6f4ef8c26278fcc05072573dfbfa251b3bb33e012d5836efb509cf1', NULL);
INSERT INTO public.onceward_chain VALUES (35, 35, 'e1cb0222', '\x16adae5f28275d106bdb5488683b48cd45060c924e3f9e20c294f813ba4841d6', NULL);
INSERT INTO public.onceward_chain VALUES (36, 36, 'e1cb0222', '\xf622e528f0d3dac3bc46e46a7dcbe525eca7bc9bfaeea687b19561d920b219ac', NULL);
INSERT INTO public.onceward_chain VALUES (37, 37, 'e1cb0222', '\x9264ee340ef5c8f84e1b13620caec29164c31f36a81661f0a2b690e86fdedef1', NULL);
INSERT INTO public.onceward_chain VALUES (38, 38, 'e1cb0222', '\x9c3a75993057f3f5a253bb80fcb688b6034ef5b9a857109f2e041cce5defa833', NULL);
INSERT INTO public.onceward_chain VALUES (39, 39, 'e1cb0222', '\xee7a87df4ec1f0a4552572bdf4c860b7ac2d23b975b4b78ebc6369bb1f4632d0', NULL);
INSERT INTO public.onceward_chain VALUES (40, 40, 'e1cb0222', '\xe46df30f6e2c965f79887ec1bff7f6e041ef8995e53d5a2691e048c657c6332f', NULL);
INSERT INTO public.onceward_chain VALUES (41, 41, 'e1cb0222', '\xe1c69b4f1274df1e50fcff4789aa9196804187dc18884ec80ce2e473b182cc8e', NULL);
INSERT INTO public.onceward_chain VALUES (42, 42, 'e1cb0222', '\x332027805c863e4337f4461e4f0639c8214f3eddbce79a1b6111e6391a93c61a', NULL);
INSERT INTO public.onceward_chain VALUES (43, 43, 'e1cb0222', '\x3b073f7d213074155887e77de3291552bed1feaa72ba55a2d565497d5842edc6', NULL);
INSERT INTO public.onceward_chain VALUES (44, 44, 'e1cb0222', '\xa07222688e6b519bd9a97f15d1f8764906983cc0f4815b21760c77f2ba0096c5', NULL);
INSERT INTO public.onceward_chain VALUES (45, 45, 'e1cb0222', '\xaf8586f6e820ecce924110c2b32a99d1a88ec106e76bc5313b43a11e76b2433a', NULL);
INSERT INTO public.onceward_chain VALUES (46, 46, 'e1cb0222', '\xbac9fc6978b402e8b24db83c99c1a3ada568ae4a43f59e0f8786d271738ec8c4', NULL);
INSERT INTO public.onceward_chain VALUES (47, 47, 'e1cb0222', '\x13e894431764088a0508f96aba4ab0f4a8d74e2cea4aafdf4885dcaddbe247ef', NULL);
INSERT INTO public.onceward_chain VALUES (48, 48, 'e1cb0222', '\x0681e9408066a2e5ed964bfe4dca2954671df76268c41970ecefb8f1cde2e227', NULL);
INSERT INTO public.onceward_chain VALUES (49, 49, 'e1cb0222', '\xb3f5d162b2706954237ec08ed57d9ce493d6bfa0fe5fbb5a2ced1eb614bd8dfb', NULL);
INSERT INTO public.onceward_chain VALUES (50, 50, 'e1cb0222', '\x8422b395bb13355c12fdee7bc7dbab5e0a98bd4c06094965ea3998a7d0de6b20', NULL);
INSERT INTO public.onceward_chain VALUES (51, 51, 'e1cb0222', '\x4aae26f98fa95bf8995d0c278a13c164e4ca3c22e35158e0e219b3ca07682cc8', NULL);
INSERT INTO public.onceward_chain VALUES (52, 52, 'e1cb0222', '\xec074619a91d65da71cd4091273bb5ae824215deda99b0d927bde8dd80d41b9f', NULL);
INSERT INTO public.onceward_chain VALUES (53, 53, 'e1cb0222', '\xdf1c15a7ea00a1cc1bca0b9a70b98425c65d573fddc0388812db3c7ded59bd3e', NULL);
INSERT INTO public.onceward_chain VALUES (54, 54, 'e1cb0222', '\xc92b29f6a364fd37ac4472237313f7ded41e4b0ea8cdab49ad69d772467bdb3e', NULL);
INSERT INTO public.onceward_chain VALUES (55, 55, 'e1cb0222', '\x83ded4482529a87df1189e9d2016cd5d8eb619b5660e67edcdb849dc29acb5a8', NULL);
INSERT INTO public.onceward_chain VALUES (56, 56, 'e1cb0222', '\xa1c730d8e7599acd33711e3d11892bc145602d1fbb73c3caf31b081153a721c2', NULL);
INSERT INTO public.onceward_chain VALUES (57, 57, 'e1cb0222', '\x441a0487518f9bee6fc90a58dbdb78c7e0ab73ca163f151604e56c6ff302656a', NULL);
INSERT INTO public.onceward_chain VALUES (58, 58, 'e1cb0222', '\x9b18a7dfdf02cb7943f04ff7aed374611dfefc6f3d0450ed65b7fdb7892522e6', NULL);
INSERT INTO public.onceward_chain VALUES (59, 59, 'e1cb0222', '\x2a7fa0183e940e20dcc6be8e6c628b31c52aa0ad975caa287755bcf4a6bf7188', NULL);
INSERT INTO public.onceward_chain VALUES (60, 60, 'e1cb0222', '\xe7abb85d523f2a37a807927d291b13933cd2dfef1ac1a4a460fe0d9ca07c8155', NULL);
INSERT INTO public.onceward_chain VALUES (61, 61, 'e1cb0222', '\xe8f0978d705998aae1fa6a857ae56f863bc448cdaf5c4c92b0f6d98e75b9c743', NULL);
INSERT INTO public.onceward_chain VALUES (62, 62, 'e1cb0222', '\x84e08afb04fa40c7bfc0e6bb606e6747e30ba648a3971d70d380415179a4bff8', NULL);
INSERT INTO public.onceward_chain VALUES (63, 63, 'e1cb0222', '\xd619ae4967d161d92a818aff293c0844c798a9d3f28af2538270aec8163225ef', NULL);
INSERT INTO public.onceward_chain VALUES (64, 64, 'e1cb0222', '\x0a52656ae4f000da26e581f80e0ae696a665e99f560f2339a03ab9deead1a6d9', NULL);
INSERT INTO public.onceward_chain VALUES (65, 65, 'e1cb0222', '\x0e3b3eaf9f9fc48131167bfa9380f53827b35cd78a4f5e23363f0025d97631dd', NULL);
INSERT INTO public.onceward_chain VALUES (66, 66, 'e1cb0222', '\xcbb15b0b38abf6776684faafe58966b3dc924a363ec6eb94800347c00795ac96', NULL);
INSERT INTO public.onceward_chain VALUES (67, 67, 'e1cb0222', '\x15319fbc7f116b9b47c03b1d40cdf066011680f4aa6392a96a10fac54190e59a', NULL);
INSERT INTO public.onceward_chain VALUES (68, 68, 'e1cb0222', '\x1c111608307c3b7a2bb6fd4f5c7fc0cf2f6cdb6f17aa420b526e8186fa363a16', NULL);
INSERT INTO public.onceward_chain VALUES (69, 69, 'e1cb0222', '\x39ef53bbf2a79aa6f4943e991976fd8a1324bebba9a717a9bab51398b126b26d', NULL);
INSERT INTO public.onceward_chain VALUES (70, 70, 'e1cb0222', '\x2cc27b3f7383c57dda9bc57ea99e6b5ff4714310d120f79e55e04ab6525f46cf', NULL);
INSERT INTO public.onceward_chain VALUES (71, 71, 'e1cb0222', '\x0d850d7ac0ca61e2cd4d88987478de45bfb6f3f641b756b0f286892197b31fc6', NULL);
INSERT INTO public.onceward_chain VALUES (72, 72, 'e1cb0222', '\xc4500d2184a03c24faddde526d728aff9673aadbf989aba9141164cddb2e31bc', NULL);
INSERT INTO public.onceward_chain VALUES (73, 73, 'e1cb0222', '\x73c1c3da8f6db2716ffa881ec5d5cfb2fea67b165a0ce6e775294b9ac781bf5a', NULL);
INSERT INTO public.onceward_chain VALUES (74, 74, 'e1cb0222', '\xee299f5556e4fb1101f959c85d4f0ba97e1b618e17560a152c52474956c4145d', NULL);
INSERT INTO public.onceward_chain VALUES (75, 75, 'e1cb0222', '\xed990b6b718ea08826311b3274e7f4db86fbedb2fc3e50ae90af1cf3a301fd95', NULL);
INSERT INTO public.onceward_chain VALUES (76, 76, 'e1cb0222', '\x762601dc8230f3feb6d7b6ea8c09360b5bb054f241c54fc6677d9821c0d7085b', NULL);
INSERT INTO public.onceward_chain VALUES (77, 77, 'e1cb0222', '\xf4fad24b77c1b039c3bca5e901175e0706927b577d2712f78d8189bbef5d458d', NULL);
INSERT INTO public.onceward_chain VALUES (78, 78, 'e1cb0222', '\x85822669128320f9ed9609b8247110bc431b87b10a733aac288adb4488e4f818', NULL);
INSERT INTO public.onceward_chain VALUES (79, 79, 'e1cb0222', '\xee4d79f0278bb0c8b020c2ee1e824e1478d9557cf9a60ad3788a649d6e2a03e0', NULL);
INSERT INTO public.onceward_chain VALUES (80, 80, 'e1cb0222', '\xc1ee96b453e3fa95f1f7aeed21b5873b0288ef6ebcc8814fd57fb3ac1f695b3e', NULL);
INSERT INTO public.onceward_chain VALUES (81, 81, 'e1cb0222', '\x9682fd7b1eb63b28adf6c546d073862247cf01d384bc9c3e989ee17e354985fb', NULL);
INSERT INTO public.onceward_chain VALUES (82, 82, 'e1cb0222', '\xf2fcaa3b14739b46d9105c1ddb7389d8a2cb91da2872c2e54a237cf23f5e0b74', NULL);
INSERT INTO public.onceward_chain VALUES (83, 83, 'e1cb0222', '\x51eae0cc52d2c0bd6d63138cad8949b12cdfddf92bc9a6f52eb854451f7353bb', NULL);
INSERT INTO public.onceward_chain VALUES (84, 84, 'e1cb0222', '\x37150941ab65691995af0ee6c77ab3f0a0bd8661dc19f6610bfb9c1106e7e8a5', NULL);
INSERT INTO public.onceward_chain VALUES (85, 85, 'e1cb0222', '\xfae0df95f6b0026fc5183f85d89c90efb6f2ddf4849b5dd9cebf25ddac619575', NULL);
INSERT INTO public.onceward_chain VALUES (86, 86, 'e1cb0222', '\xb98b664c9d2b9c46146df086f0b7580ef2ac36253a8e34ffff36ade5fd934c9b', NULL);
INSERT INTO public.onceward_chain VALUES (87, 87, 'e1cb0222', '\x05329cd56ea71d70b23f79074eba0c4b117b5c9da250ba9cd53dd5f4f8212317', NULL);
INSERT INTO public.onceward_chain VALUES (88, 88, 'e1cb0222', '\x7354681de33da5f5e7f74a75e6552cbaf5f0718754f1954c03c019b460d6cb39', NULL);
INSERT INTO public.onceward_chain VALUES (89, 89, 'e1cb0222', '\xf9b6b67ce49fb6d4daebb764458908c8c1186c28382aef6e7015a09cba136145', NULL);
INSERT INTO public.onceward_chain VALUES (90, 90, 'e1cb0222', '\xddae42c4e365c11093196d7132a9f21f1e86057e5ecd4d5d867482e686f4ea83', NULL);
INSERT INTO public.onceward_chain VALUES (91, 91, 'e1cb0222', '\xdc092e0881446f95e0e4762b0eef49d132fe6dbdd29f03369557f49eb79445f9', NULL);
INSERT INTO public.onceward_chain VALUES (92, 92, 'e1cb0222', '\xa257ba6a7af3461ba5def5f8c296b1df351e5258e471a78c9e992c443bdb1036', NULL);
INSERT INTO public.onceward_chain VALUES (93, 93, 'e1cb0222', '\x2eea98c9947c51b187f89503ef7077e1bd8d0a1fcdcbb4bde81655c824418338', NULL);
INSERT INTO public.onceward_chain VALUES (94, 94, 'e1cb0222', '\xa818cd0e21a6107d6f045d5a11ea101c30c1c3798b22afcdb13c5bf9cb7af60e', NULL);
INSERT INTO public.onceward_chain VALUES (95, 95, 'e1cb0222', '\xd5a104861e5a9c012fa3e7605291847ebf0c70dce220ebad99a9dda457edbbfa', NULL);
INSERT INTO public.onceward_chain VALUES (96, 96, 'e1cb0222', '\x69223b97f59dbf071436b4d4d9f4c63135ff3df2043bc3e88f7256410aaf2469', NULL);
INSERT INTO public.onceward_chain VALUES (97, 97, 'e1cb0222', '\x9b6eca7dde9d17f6400e6db2287174a726cec9f567c787c2926fe646081bed4d', NULL);
INSERT INTO public.onceward_chain VALUES (98, 98, 'e1cb0222', '\x0e09b92786933555674f7b6c96affdea5accd855272933238dad05d5b24bfb2c', NULL);
INSERT INTO public.onceward_chain VALUES (99, 99, 'e1cb0222', '\x2d82db7b422dfc265b540b9d7a763be7d42e369d1be444f72f4ec5753910de34', NULL);
INSERT INTO public.onceward_chain VALUES (100, 100, 'e1cb0222', '\xe1fe10a2290e149e15e3286477d071e8a96119a61676dbf2ac46fa8bfdafe1f7', NULL);
INSERT INTO public.onceward_chain VALUES (101, 101, 'e1cb0222', '\x0a4cd9995f643863cdb27264e8844ea2b62d262bd8be32b154250e3240bb3b15', NULL);
INSERT INTO public.onceward_chain VALUES (102, 102, 'e1cb0222', '\x5eb785a5c70204d1d45247f394ebdf77230cc46566eb8059149358b8ba0bc094', NULL);
INSERT INTO public.onceward_chain VALUES (103, 103, 'e1cb0222', '\x9ad620cb3bae48b683a468c851ff69375fc1f6f5caa24654ce63749d9dbabe0e', NULL);
INSERT INTO public.onceward_chain VALUES (104, 104, 'e1cb0222', '\xf5b1782a9c7d436ba3218cb9e1a693d1d7573805c3337a637b1f86ae6fcf796c', NULL);
INSERT INTO public.onceward_chain VALUES (105, 105, 'e1cb0222', '\x454f6ba1b542dbf825b7441c2b0c56dfb025b48ca6ec67474352af9cb7db845a', NULL);
INSERT INTO public.onceward_chain VALUES (106, 106, 'e1cb0222', '\xc868c648c17982f1c9be9d6e9892f284f5cdb6f1e4338e1b1bf89f11610b590e', NULL);
INSERT INTO public.onceward_chain VALUES (107, 107, 'e1cb0222', '\x2247623d94135abbcc8437c91d4e7c0ca7494b49eb170246cefcfec59e2090ae', NULL);
INSERT INTO public.onceward_chain VALUES (108, 108, 'e1cb0222', '\x84620ab9e6203cf521204f499cbc8e0abbebf6c9779e2de08ceef66a9dfc98e8', NULL);
INSERT INTO public.onceward_chain VALUES (109, 109, 'e1cb0222', '\x50f9d08675e02b9ce9bb63a1fbbce26b237d41727e007203fef6c74d5867c4b7', NULL);
INSERT INTO public.onceward_chain VALUES (110, 110, 'e1cb0222', '\xf8ddba51105bd8ec6ef5546b656d820e202e376976da5879f63523dae68566db', NULL);
INSERT INTO public.onceward_chain VALUES (111, 111, 'e1cb0222', '\x65bd851db5516675cb9196719587e4f376a6f848ced15325e8c16f463b93a3b0', NULL);
INSERT INTO public.onceward_chain VALUES (112, 112, 'e1cb0222', '\x51c6c652b52f938f3e5b645af35f009648601bf7e8d4d44ebbb62f6dcfca1d5f', NULL);
INSERT INTO public.onceward_chain VALUES (113, 113, 'e1cb0222', '\xee1bc8b045e2f4e04809186bcc874e565f89837b704d7fa6ec067d497012199a', NULL);
INSERT INTO public.onceward_chain VALUES (114, 114, 'e1cb0222', '\xfbc401a988f2c086ad93b75618b38eda548c406545afac2c621f897266111400', NULL);
INSERT INTO public.onceward_chain VALUES (115, 115, 'e1cb0222', '\x2ab969b65f96d7fd26c2ccb2eca0ff09224289275ab9a2493ce51c219b86bd4d', NULL);
INSERT INTO public.onceward_chain VALUES (116, 116, 'e1cb0222', '\x93e30178adb7580bd7f893d1ffea98cc884ae3862c5173602996a6a90dde26c3', NULL);
INSERT INTO public.onceward_chain VALUES (117, 117, 'e1cb0222', '\x240642822aee27632f5688c0ee56ae7b80be53ecd3b4b386b9494c4142156609', NULL);
INSERT INTO public.onceward_chain VALUES (118, 118, 'e1cb0222', '\xb696eed2ab822d8462a8ea845f6b424aa67e95865533191d1eeae4c188350898', NULL);
INSERT INTO public.onceward_chain VALUES (119, 119, 'e1cb0222', '\x8cc1316823ca1d3fd94f0455d7ee8404bfdd4f61ff933addea7c166b503c9274', NULL);
INSERT INTO public.onceward_chain VALUES (120, 120, 'e1cb0222', '\x976f37417a6b80651d0cc1071e26cf44230d5209857d0b1bbf1f43983462e0ba', NULL);
INSERT INTO public.onceward_chain VALUES (121, 121, 'e1cb0222', '\x7ca6b73e603b63585822be1dc2ca97c2fd02ece0de89800550c397f66bf07fcf', NULL);
INSERT INTO public.onceward_chain VALUES (122, 122, 'e1cb0222', '\x33d87ebd1d7bb3c5570910d970197b84c3d516f5481f01b27530f8974ea4df05', NULL);
INSERT INTO public.onceward_chain VALUES (123, 123, 'e1cb0222', '\x39cb6d160189d7e09e99e426b2581dc3101d418f08b4b18cfbc91404d985d026', NULL);
INSERT INTO public.onceward_chain VALUES (124, 124, 'e1cb0222', '\xe746eba3bcf2297bd15f0c0da7a234739ae25f775e66f416177db636dfaf1ae7', NULL);
INSERT INTO public.onceward_chain VALUES (125, 125, 'e1cb0222', '\x169e4fa889b63416d5ec9debf2f2e11390eb3e801d985e925074619d61015b12', NULL);
INSERT INTO public.onceward_chain VALUES (126, 126, 'e1cb0222', '\x0adf16a19daaacd8a2bf40d5f4c45619febfaa70be9399a334d81e3205ac5075', NULL);
INSERT INTO public.onceward_chain VALUES (127, 127, 'e1cb0222', '\x48d1180b2bfcc439b66c677c66589f732c08049a8e014e2fe8982e6efc4b6483', NULL);
INSERT INTO public.onceward_chain VALUES (128, 128, 'e1cb0222', '\x1deab1d7c4c00ea531482c51ca85fced74973a515b9f4f1f67cef3ad3628955f', NULL);
INSERT INTO public.onceward_chain VALUES (129, 129, 'e1cb0222', '\x854f3d9bd4fda7fb1aae6938523244c9619e7ce56b36ad38bf14e8939805e539', NULL);
INSERT INTO public.onceward_chain VALUES (130, 130, 'e1cb0222', '\xf34154dbb8803d05b4ee0e5aada3b54b5f811e1e0fb3a1678eda4fedbf139e32', NULL);
INSERT INTO public.onceward_chain VALUES (131, 131, 'e1cb0222', '\x7093dff2ab666e5621d9e81047e73dcd27f4902e8ce99f03364ae6e2139f7c79', NULL);
INSERT INTO public.onceward_chain VALUES (132, 132, 'e1cb0222', '\x9b8ab1c64c5b87df8004ca89ad6cab46e5acd7a9aa5d86833494520e73ac289a', NULL);
INSERT INTO public.onceward_chain VALUES (133, 133, 'e1cb0222', '\x8c16352b77ee102d1deddc8b29264ab14b7c6abf548fb351597539e2e9010610', NULL);
INSERT INTO public.onceward_chain VALUES (134, 134, 'e1cb0222', '\xd2d620f7b019093acfa2b7f9c714eaadfbbe62fd7e933b15d595dab695638f8c', NULL);
INSERT INTO public.onceward_chain VALUES (135, 135, 'e1cb0222', '\x70b6dc270c51259f9b5b88d90e0745e4ec49e2ff13be4ab461eedd6754fe6881', NULL);
INSERT INTO public.onceward_chain VALUES (136, 136, 'e1cb0222', '\xb35d561064fd977b47a777fcb6cd88d810c94d1793ec3950e7a9f632a12b15f3', NULL);
INSERT INTO public.onceward_chain VALUES (137, 137, 'e1cb0222', '\xe27a643417ed183c290178810679ee00ba83d3a816a0a060621de53199e1d644', NULL);
INSERT INTO public.onceward_chain VALUES (138, 138, 'e1cb0222', '\xe813c82ffe28d054a0c1958607cdbb751235709007ba0cd8ddd1d91e05e14dd4', NULL);
INSERT INTO public.onceward_chain VALUES (139, 139, 'e1cb0222', '\x7c5fdb1b9253adc0fc3c26d737ef6490db77478239fdbdac42773b054bbf16ab', NULL);
INSERT INTO public.onceward_chain VALUES (140, 140, 'e1cb0222', '\xf3aa3b39511ffc8a40476cda5aeab17bc8c1f9099ac81b0231cd2ba6c410d720', NULL);
INSERT INTO public.onceward_chain VALUES (141, 141, 'e1cb0222', '\xeba5653b88c9b308a7fa249a33fd167ab3d7a26a6a84f057ca09f274f5118312', NULL);
INSERT INTO public.onceward_chain VALUES (142, 142, 'e1cb0222', '\x4419809025282525345dfcf23bc60146c4f8f19613a2bb9809907122768620af', NULL);
INSERT INTO public.onceward_chain VALUES (143, 143, 'e1cb0222', '\x2dc9d4e1a9bed8f4b853950377cc03e938dcab95c14fd4462906a62d07e698dc', NULL);
INSERT INTO public.onceward_chain VALUES (144, 144, 'e1cb0222', '\x8dd8ade5ca34707aa6da872fecef65828c36b4ef89a149a5ec568194cdeb43a6', NULL);
INSERT INTO public.onceward_chain VALUES (145, 145, 'e1cb0222', '\xcf8b17df4831ff53e9a46e3e12f71d4ba0ccbd25b76a0b4855587e73e5b418d7', NULL);
INSERT INTO public.onceward_chain VALUES (146, 146, 'e1cb0222', '\x7a04a9ccff219909a87ae7e8f12825e7a171f626b99560d49489b2c954285c08', NULL);
INSERT INTO public.onceward_chain VALUES (147, 147, 'e1cb0222', '\xfa5164944d72f8d2efff9d783206247dc09a1dbfb134f080e584d42a8427cff7', NULL);
INSERT INTO public.onceward_chain VALUES (148, 148, 'e1cb0222', '\x32de1817b2a20576b4c26fed420479da3b48ec4df708dab21f1d7b6f862991ed', NULL);
INSERT INTO public.onceward_chain VALUES (149, 149, 'e1cb0222', '\x0ff6410b5efa562111e77a437c3bdc0fc70660ce387defdf79ad435bb19204e6', NULL);
INSERT INTO public.onceward_chain VALUES (150, 150, 'e1cb0222', '\xb57f270a27a2e2db1b1f70649cee997f6fd51cfc34b6fca81a756ae8ace2a726', NULL);
INSERT INTO public.onceward_chain VALUES (151, 151, 'e1cb0222', '\xfc4768742b0c282bec63c91510955d726ac6ba42bb1ba6eb372813d39f0eeede', NULL);
INSERT INTO public.onceward_chain VALUES (152, 152, 'e1cb0222', '\x34e6b8668e58540c39b3e572882cf034d907d7f0baba360220d1841d43eed28b', NULL);
INSERT INTO public.onceward_chain VALUES (153, 153, 'e1cb0222', '\x15f8a85c77f244c8cdd3356daa29cb8f0f78df9f7bab13bcb09471ee637e10c4', NULL);
INSERT INTO public.onceward_chain VALUES (154, 154, 'e1cb0222', '\x21afaa8dd0fc4b76fa4a79f999455faba785fe36080cb891f56a91d2d34b8e36', NULL);
INSERT INTO public.onceward_chain VALUES (155, 155, 'e1cb0222', '\x239dadf121c625383f07fbf058f67732c3d063455d537cd196b7a6e812d05350', NULL);
INSERT INTO public.onceward_chain VALUES (156, 156, 'e1cb0222', '\xb2a844828efc5d849eac6ca2b57a6bbf9771b134c9032da309f31d0b5c64dc7b', NULL);
INSERT INTO public.onceward_chain VALUES (157, 157, 'e1cb0222', '\x9b91b2f863e11df6f3feb7821c45290a139916550a76b91aa41f88cd7630dc8f', NULL);
INSERT INTO public.onceward_chain VALUES (158, 158, 'e1cb0222', '\x271ca26db03776c1e4c6ff0164de60bd9c2d9cf3c8d2895062dd08d29579c7f4', NULL);
INSERT INTO public.onceward_chain VALUES (159, 159, 'e1cb0222', '\x852a40d4d6bcfb967eb824a3050a2723f001563b39d465448bfb89369ffd2b94', NULL);
INSERT INTO public.onceward_chain VALUES (160, 160, 'e1cb0222', '\xe871d8fb2308ba62f5a344a03b56591a89d33f7c4cc13cfe3c47b28bf063718e', NULL);
INSERT INTO public.onceward_chain VALUES (161, 161, 'e1cb0222', '\x73c19e13fb09705ab12480f5f07cc2104d856df119df9c2dfde0ca4fa110afbe', NULL);
INSERT INTO public.onceward_chain VALUES (162, 162, 'e1cb0222', '\xd7d1ce6e39da8ccb54e873a4e7c0b2504c383edc8ad14bb13a6be2c98262b4f3', NULL);
INSERT INTO public.onceward_chain VALUES (163, 163, 'e1cb0222', '\xabdbf559a3371df744bc06eed2b18fd166af48522b20e602211a3ed6d0f00c6f', NULL);
INSERT INTO public.onceward_chain VALUES (164, 164, 'e1cb0222', '\xeac6e7e18d8a2dfa645196357a9830e7805cde097f702127c8867032e31a2027', NULL);
INSERT INTO public.onceward_chain VALUES (165, 165, 'e1cb0222', '\xf9c2a7f6b40b091fc814d5ed87ca165f6f0bc7e1342e3773889eb4dcbd56fc7c', NULL);
INSERT INTO public.onceward_chain VALUES (166, 166, 'e1cb0222', '\xbecfea5f3c5ee7abc7c660a7a7d0805d38ca4ef71916c3dc13e1defb20874af9', NULL);
INSERT INTO public.onceward_chain VALUES (167, 167, 'e1cb0222', '\xcbbb877887aa466e8d6e4b7348da2feca27918f95357d8733c7beb34d5eec68c', NULL);
INSERT INTO public.onceward_chain VALUES (168, 168, 'e1cb0222', '\x7f39c5547f1fac310b86e4a83a4c6a22271b91fbd630fcd0043f52d3693f3135', NULL);
INSERT INTO public.onceward_chain VALUES (169, 169, 'e1cb0222', '\x261e6fb150b9bcb03b91683beade290aa5932aed22775a1f25a75b73e8ba9ff8', NULL);
INSERT INTO public.onceward_chain VALUES (170, 170, 'e1cb0222', '\x032fca8b38d2bc46d19612580ca09847a7bdfbcfc22c91ebb8fd22cc1fde0cb0', NULL);
INSERT INTO public.onceward_chain VALUES (171, 171, 'e1cb0222', '\xa19a02ef81a766dec5f3d2968a1eb3d96fd1a144b573b1eb00bc1e999406750e', NULL);
INSERT INTO public.onceward_chain VALUES (172, 172, 'e1cb0222', '\xc3283469b91e8355386ae29346cf8b899c01605a3a86cf85a3f82bd87973109b', NULL);
INSERT INTO public.onceward_chain VALUES (173, 173, 'e1cb0222', '\xb59d7f6348b4eb0f9981043339f992283f8adb3c327769f5125903e59f9f3825', NULL);
INSERT INTO public.onceward_chain VALUES (174, 174, 'e1cb0222', '\x75434fe1981ebf2877c79ec68104df141d4df5427a4b33641c8d632c5e3c949a', NULL);
INSERT INTO public.onceward_chain VALUES (175, 175, 'e1cb0222', '\xa731bb4e11af358cc554f5412377b2e896d272dfa542bff88337036e80549ef9', NULL);
INSERT INTO public.onceward_chain VALUES (176, 176, 'e1cb0222', '\x06e33c5e815b20bf9e2302e40d0303fae67ce4cb5d189ea37bc0b569990c614e', NULL);
INSERT INTO public.onceward_chain VALUES (177, 177, 'e1cb0222', '\xdcf56b6ee4341fb40c4b4441db83ba770706867c291d7ef2f0f4b9aa2ab6fcfc', NULL);
INSERT INTO public.onceward_chain VALUES (178, 178, 'e1cb0222', '\x5c73461616110e95795111e53a7b397ad61e4a55227566e37d5583007e5a6b6f', NULL);
INSERT INTO public.onceward_chain VALUES (179, 179, 'e1cb0222', '\x83050b3dbcadac760eec58eab30e6e1e2f77f7be9bdb4c1eab9e45bb53310ca9', NULL);
INSERT INTO public.onceward_chain VALUES (180, 180, 'e1cb0222', '\xb90ab9bcbd42c7e30727f829a3d9c14abebb014ddbb6d2008d94e6671202f405', NULL);
INSERT INTO public.onceward_chain VALUES (181, 181, 'e1cb0222', '\x9b0329b6ec3d64e5e045ec01fcc6e48363425c46135ef8384cf397904d4691a7', NULL);
INSERT INTO public.onceward_chain VALUES (182, 182, 'e1cb0222', '\xf371ba7ebe986e5a879cfad7fb01b6042b03bd9d8cbd2120abd3c2de6a214449', NULL);
INSERT INTO public.onceward_chain VALUES (183, 183, 'e1cb0222', '\x3bd32eac5841dc13cb7eece3485390c9ff3a7a5cfe3ff485f46289f451c49c70', NULL);
INSERT INTO public.onceward_chain VALUES (184, 184, 'e1cb0222', '\x926f94ce33a0c427e023cdec9592e04b5a11c2e25dd0b2abb1342f67f57ccb04', NULL);
INSERT INTO public.onceward_chain VALUES (185, 185, 'e1cb0222', '\xaab23a99fa292c299f334789dc304f58ac71e028a9299c79609a4baef2799937', NULL);
INSERT INTO public.onceward_chain VALUES (186, 186, 'e1cb0222', '\x279b92688bf8f449b4e9f172a7d8cf178ca36588c2a48e02ade1028a93a6f8aa', NULL);
INSERT INTO public.onceward_chain VALUES (187, 187, 'e1cb0222', '\x0a786475eb734872bc9d61ca0a483a260565613fa25a7965b752967c25652f3c', NULL);
INSERT INTO public.onceward_chain VALUES (188, 188, 'e1cb0222', '\x8c860a44f2b9303d216d4002d86c28119a65488f4ae032013141ab4c069a237f', NULL);
INSERT INTO public.onceward_chain VALUES (189, 189, 'e1cb0222', '\x911d34fe8795d25c96f6ea54fba9347e20ee3709e1b2fbaa6cdb13563a0cd503', NULL);
INSERT INTO public.onceward_chain VALUES (190, 190, 'e1cb0222', '\xc3d08711d4d82041cd1f5b291d5fc5e98a615bbc99ac4f7b64a6fe26b2e0861c', NULL);
INSERT INTO public.onceward_chain VALUES (191, 191, 'e1cb0222', '\xa19dc8bb69d01fb539544209d608076560929e87c32f49dc17e11db374b1a91a', NULL);
INSERT INTO public.onceward_chain VALUES (192, 192, 'e1cb0222', '\x8aed2cba0a6709bacc9e72e4f12900e0ad2b032dfb25647a6b838a0367e66e95', NULL);
INSERT INTO public.onceward_chain VALUES (193, 193, 'e1cb0222', '\x33d169bea58bfe7643150bae2be24c14617b4e45a6ca70a65eb030bf56f2161a', NULL);


--
-- Data for Name: onceward_control; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_control VALUES ('ledger', 6, false, false, 0, 1798875003.305152, '4csCIgH/WNNL7CnPr5e0OyoipapxNO7N8QmqQThNZ8+UO3BdygC1MIjS/0x4db0TfVeaAMPcZmLPuU0OQldRLSkRsOpbaBmQlhvKb3mWRjW5qURQk2FD80zem0pJeb3J', 0, 0, 5.094074249267578, 0, 0, 0, '3aa13185-bd07-4649-9699-cfece562a363');


--
-- Data for Name: onceward_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (3, 'ledger', 1798874994.671757, 'onceward', 'forgotten', 'running', '{"workflows":1,"operations":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (4, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798874995.184989, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c96372d64496257f2e46d43f80cf0246"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (5, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798874995.1936288, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"96009c7f13cd0acac6f43c339cfc55619dcda0df4213c5cea89b0c2cbebb84ae","reason":"The upstream answered 200.","stored":{"2":"71037e8a6d6ed38c1a76ce5948a81dc5"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (6, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798874995.86738, 'onceward', 'expired', 'succeeded', '{"payloads":2}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (7, 'f3ad0294-176c-47e4-b31e-f5f8328deef3', 1798874996.328361, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"85deae3a984e7d161f75fa6470a84015"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (8, 'f3ad0294-176c-47e4-b31e-f5f8328deef3', 1798874996.3374505, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"020dbfcf628e1eb85d51af7e3e399fdbbb9b7fa4039111c6a2f79e1f0321f4bb","reason":"The upstream answered 200.","stored":{"2":"9c22a7d689fd544d38f690e118ccb632"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (9, 'fb3280c6-c161-49ae-81ee-962aaa6653ce', 1798874996.341253, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"12bae6138325bd40078ab30e526dfd6e"},"request_sha256":"db6d0299a51354533d59b2f642cadbd727d20f4d2f3ad8cf98d280e04a68ab99"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (10, 'fb3280c6-c161-49ae-81ee-962aaa6653ce', 1798874996.342698, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1f209dc74b7206d7f997eb673c85308be7d35b4151d48efe4c97e2604cede358","reason":"The upstream answered 200.","stored":{"2":"717548eb1f88303c320f2248bfabbb2b"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (11, '7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 1798874996.344671, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"de375518fa298cc66c4e62db77491f5d"},"request_sha256":"4824a94acb00f4487e6458f11ecfffc2d687f5c6b09bd012c8f94532252aa8db"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (12, '7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 1798874996.345858, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"04ee1a1d79e9fb2f8f1b05250795ed94d97c5b45136a04592e32d1c8fd6889b6","reason":"The upstream answered 200.","stored":{"2":"50689e579781e98522071a3d7344806c"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (13, 'f21bb3f8-abea-42cb-91c4-5027c15a8f97', 1798874996.347752, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"59c8048dc104a62c8610ae609ebd1cd0"},"request_sha256":"acb3a87fd91489bdd5898bbb393bd8217406904660aa319da3bef9b294fb56bc"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (14, 'f21bb3f8-abea-42cb-91c4-5027c15a8f97', 1798874996.349138, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"4478179cd0030d3a1358c51c083ce9bc9973bdd46dfbe8085189ec14908c1b4d","reason":"The upstream answered 200.","stored":{"2":"00b8b69825684870d11040a33896f7d8"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (15, 'f5e349bc-0333-401b-977c-09c6f6956c52', 1798874996.351476, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"7a05edd3fe721fc7e111cc0290124769"},"request_sha256":"73b13be4644293f2f27a3bfdcccb819ca3bfbed0298ce73ba79461e8266debdd"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (16, 'f5e349bc-0333-401b-977c-09c6f6956c52', 1798874996.3546429, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"5010edfbdef4e458d26cf9a37753d2e742394fe7f8b55e121b0f77de465b4f6e","reason":"The upstream answered 200.","stored":{"2":"d8d54c00dac4ef174e806195cab6b7be"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (17, '3375d88a-57af-491c-9c19-486160b3f596', 1798874996.356298, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"9345bc547fd229c5b657265cbad9dde9"},"request_sha256":"dcdcbfaa532a03b21d9587379a2f1a83efbc20f1a8732281c661d61828df98a9"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (18, '3375d88a-57af-491c-9c19-486160b3f596', 1798874996.3576462, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"a66c24de5689f338eed3188fb12ed13680517710709c8d08822da86b0d79ce02","reason":"The upstream answered 200.","stored":{"2":"07842332dc5eb00b1e29c5c3b9302455"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (19, '73c218ce-df72-4d05-a635-56a32bf6ff15', 1798874996.359228, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"cc63a08b7764095c0fe52a5365b90686"},"request_sha256":"f8461efac85778916c5813e094a5cca7da9bc44bfc136ec78256e5d9073b402d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (20, '73c218ce-df72-4d05-a635-56a32bf6ff15', 1798874996.3603036, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"7ffe2c78b5afbadc44f3830a382f3f565bacbb126daa8a2979a8ac0e43bba8cf","reason":"The upstream answered 200.","stored":{"2":"6819b67e20b690464b4a98598484d00a"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (21, '0a826d6848d1d1db60aee6071e83f537', 1798874996.367071, 'caller', 'restricted', 'open', '{"constraints":[{"that":"args.item != \"gun\"","message":"`args.item != \"gun\"` must hold"}],"reversible_only":false}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (22, '0a826d6848d1d1db60aee6071e83f537', 1798874996.367071, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (23, 'ledger', 1798874997.169402, 'onceward', 'key_added', 'running', '{"key":"05aebc50"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (24, '8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 1798874997.206499, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"92a6d266229255c00c09bcfcc275fc3c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (25, '8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 1798874997.2150548, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"76e87071d14b9ba6e3a4c5bf0f4961d13ddb2cf50b77aee72885949ac175ebd4","stored":{"2":"0465fb2cc19699cca7bf88bb711457d4"},"private":"Ba68UJkW7RMRbHpygHYngOyaHatkIdfp2kJx7OT6fWSIHEsTMiL77BwUUaYuoF2/DTsDEB5i6HhF+v0GtnmjjRS59vxkRiei"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (26, 'ledger', 1798874998.000096, 'onceward', 'key_added', 'running', '{"key":"e1cb0222"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (27, 'cd85120c-31f5-4cca-aa79-2ed75191eda7', 1798874998.036333, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"a79eebfb4f2841922bd6bfb3dcbe4a22"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (28, 'cd85120c-31f5-4cca-aa79-2ed75191eda7', 1798874998.046539, 'onceward', 'changed', 'failed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"305143d9020e8c390b49545da316a0ac"},"private":"4csCIucKY3u3kF/9+oe1Yjp1RBwwFQpnICCnqDKYJFlmeTuaeLuWEhh/qCkD/Wb4vAQkhZWM+kEvDDNV861ASwjwu87mI29y"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (29, 'b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 1798874998.048984, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c76a135308c871a5558305776d206b4c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (30, 'b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 1798874998.050993, 'onceward', 'changed', 'not_executed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"c96bd1c87e4e42ac19112405f32323f8"},"private":"4csCImDCNsohaTkLTP6tqapYCQJsH6wJHVS/ckwHeg3M3BoiCX5eSqLhqr1tjRtSSuCklpriMuxt9BrR+KEYaPp3NcL4lClF"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (31, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798874998.053361, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"07534ebf8f4d32f91b27d5bae463241a"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (184, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798874999.210672, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (32, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798874998.054844, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","stored":{"2":"e94b88aa930b8675d8a894f1abf430a0"},"private":"4csCImDKDQ2v0XMIe0PBHgBt4U6kiGSnOJ+4BEcRF2pDNJ75HBbJ36SiUotnMtnK5n0GI5QpZiOZHh6CmDDP0zq765G0vEA0"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (33, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798874998.054844, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIvqkRDZncTJHB3+SOMj36L/bLwYPOAfHJShczNmy5ILGtjclJ9dNFChoVf/GMSju5nw5zPQC6YSqyHSB/4ZJOpDF2L0PTiVM7fJiIzvfzFdgpints1dlre/wlyq8DeZN6hbqwevkAL+hh6Iq7x8QzI+zxLC2l1I="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (34, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798874998.058716, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"482500c81b6cfc226a8828ca5bae8dbe"},"request_sha256":"60822f34e5dae5341b6fc09c428f8728b588f7944ca659e7ff0791931262d390"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (35, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798874998.0599387, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"2cadbda9bb1d165ae4fb45c46fb75ac144a531757648affa8ea63054f25bf79a","stored":{"2":"e70f2b63df97c0e29c0bde49d7ab43ab"},"private":"4csCIrTcf8oml6UL3qxemzyvwG87VhIwkVw/h6PJIORvzu73QtopcVRTZpZhmwLzdwXUSkT+iytRg7WHE61UXoq1e08biNJC"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (36, 'c3077939-c93c-4e30-86e2-2f797961db7b', 1798874998.062209, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"eeee069e43825b676899590e03d891ac"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (37, 'c3077939-c93c-4e30-86e2-2f797961db7b', 1798874998.0652177, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"da5523ec6f44e75535ef6e4e606fe3b62de5912ab1b580e4ac465cadaec45399","stored":{"2":"3954cd291094bee38899708ab787fe9b"},"private":"4csCIh/bWGZljmjiVabpeGspV1rSO2H69PAkkrqoF7aXM8BieJxwRriyFVNEgBx2CcZPdOYFa+SGxnFB3Xvz6E9bMI4o2m39"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (38, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798874998.067588, 'caller', 'refused', 'succeeded', '{"code":"already_done","rule":"overtaken","private":"4csCItaet/ghyHpBnTz0csyIr0KH+8C+R1ilf4E/rxGIPzgLoMYUm6kAKJ48iQU="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (39, '546c42b6-5477-4c48-9f28-ab83e43086dd', 1798874998.071062, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"482500c81b6cfc226a8828ca5bae8dbe"},"request_sha256":"60822f34e5dae5341b6fc09c428f8728b588f7944ca659e7ff0791931262d390","rule":"confirmed"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (40, '546c42b6-5477-4c48-9f28-ab83e43086dd', 1798874998.0726025, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"0ee4a3a0a208a7bdd872116416bb4ffed92078d6f0c306f7ad8139943fdf4919","stored":{"2":"42ba969875ef663b9ea26a897429b97a"},"private":"4csCImuS59C68MOM7LcwlSqzNDQtdfJI1TKixTW2N/qNd4zE1n9boWN7Pgj2oItcnpbTC8CqiDoPvgQwYv/id99X/OOEEecd"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (41, 'b63ee84f-011a-41c9-8274-d1f277f423d7', 1798874998.074414, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"24bfda948a5dc1757fff5a3c28d93a12"},"request_sha256":"f8461efac85778916c5813e094a5cca7da9bc44bfc136ec78256e5d9073b402d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (42, 'b63ee84f-011a-41c9-8274-d1f277f423d7', 1798874998.0756035, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ed61bc0b3c47ba698583428f66548717d3a6b86bda7245ba56365c88b8fc1b52","stored":{"2":"10b1a687e14db40c511caa5175a69a4e"},"private":"4csCInUSWqIMCPA5Hhz94mDqN7y2wx8eM+TAtiFkzZGPoAe9zRdgMHh/pHbnA3qlgM5OYI9WLr5CzJkOM/vm5aFXUWHaFJhA"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (43, '7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 1798874998.077453, 'caller', 'changed', 'awaiting_approval', '{"was":"not_executed","stored":{"1":"16fa5b6bcf06cb5797279765f5ef9f5b"},"request_sha256":"3e9ec356b4a1559eed74bb416a847f11efcf844640180ccca95b4d1606e79685"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (44, '7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 1798874998.082758, 'operator:default', 'changed', 'cancelled', '{"was":"awaiting_approval","private":"4csCIgu4KdYJfdfBsijozcKudhAuqFGQb3uRTGOBjTMNr0NJUFEZxLeV2keDCrPuWrwybnz+"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (45, 'a0555413-c73b-4c5e-9286-60c5c232d4e1', 1798874998.084768, 'caller', 'changed', 'awaiting_approval', '{"was":"not_executed","stored":{"1":"3ce1b1ebf25eb5e76ebb784154d209a7"},"request_sha256":"3e9ec356b4a1559eed74bb416a847f11efcf844640180ccca95b4d1606e79685"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (46, 'dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 1798874998.086784, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"79ebcbd31dac22ab46bf34ed55fe8dd0"},"request_sha256":"70842fbf9973ab5faf9c81aa81cbdc0bae0dbddf6a26b1e23b1a2541fc14e4f1"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (47, 'dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 1798874998.0879629, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1e2523761a80371c63d07845fb3435110afc52afe6bf73bca6a137b76b5bf81c","stored":{"2":"d7d66848c4ecb60eb13d539440e41074"},"private":"4csCIrv7c4gqK1Ntx3RrQu4bohDu+NyIW+k/+ZVHzh5jKGmPLblIDN8koicj2QVVr08Dm6dGrSsCMk+7DFj3y/qp6+e5KoTK"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (48, '0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 1798874998.090451, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"9de3a5d135ee6c3346549d7073f7ce83"},"request_sha256":"94fffe61e7385a9d566a493b0d662425196f672f37e431d675b09963aeaa5c4e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (49, '0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 1798874998.0936394, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ae3373bab3de4166d26ba7622b220b151b7d46beac42256b032e9e273b6cbadd","stored":{"2":"d533006c97bff14599c3df73f808d0b1"},"private":"4csCIg9dTr8JpL0Ig3cTqI7+V6LceMgiehPwa16wS1xZac1m0EcY32AcVSdHQ54QKjwu/7R79DNYKlffALzaXhTagZu0"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (50, '79ee0d6d-d873-4086-8b87-2237db7b6dc9', 1798874998.095319, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"73c80746fa571283299139502527ad3f"},"request_sha256":"b39a7e0e65368de8e21dbf90234b864588b45a5681dc5bc18cf5419deb2a966e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (51, '0c3c8454-cf58-47e5-80a1-42419abdfda9', 1798874998.097016, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"b6fa6d1048490e42c0d5d2cbca7c5e12"},"request_sha256":"29ac70e237e7f0af343881dc5b9094b1d48fa0dd1650230461a39e20039cd924"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (52, '0c3c8454-cf58-47e5-80a1-42419abdfda9', 1798874998.098917, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"7ac38254f4dac934cc91990e2c6c65e6cff1fc00d02075037603ba000401be84","stored":{"2":"7f9ff9736ae21a7310edc7204c886d04"},"private":"4csCIgWvt4DBbuAWHGvjAEy+CJqX4TNhgirHwPs3uLQNwK0RWmNUFxu6x4//X4IdvwPGNxLBlhqp8avVa4txj+GzPWpFbsoAjw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (53, '6f991562-9442-43fa-8d30-a95d96be38e8', 1798874998.100846, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"3377627c31dd5aafbb652f89a42357aa"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (54, '6f991562-9442-43fa-8d30-a95d96be38e8', 1798874998.1022778, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"fe2d4a30bdfe8254d53ca62a0bfe7466cda64105f0047d91fa0dfc9e0784c86b","stored":{"2":"52d262d158af358a544c5280d57d18b1"},"private":"4csCIoQJeFLwjM7Yvn4U9kgK5P9WQntFuTWEJyLHu1ygdf0O9lraMlhREAHiL76wBpes7XKscnqtbik3T5ffCn4GgC+6PjF0"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (55, '5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 1798874998.103836, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e8c27740e78d5cfdb11e5ab7c88aa1a4"},"request_sha256":"82b3ddedba2d44ed70d14512717e4168c8d9ea6e7598eedd6c4eaebcc6e00a44"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (56, '5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 1798874998.1052003, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"0ddc794dea08db54ff7cb82488cb07d6a78b1b26009ee86b545350bfe889e66c","stored":{"2":"90ffeb518f574f1037dfc2f6040eeb31"},"private":"4csCIseihhFDk1BXZYTGoK9Fq9xbK7jopLUzHaQqxDUEX+XcRfUuKJKj9bMU98/XpfB5hNponAhEBHzLicPTSPf5o7EJilTo"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (57, '7de796b8-ece0-4417-8741-d8f281723120', 1798874998.106794, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e723c009d8fb30aa3a4294d81bd6a1a0"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (58, '7de796b8-ece0-4417-8741-d8f281723120', 1798874998.108195, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","stored":{"2":"e94b88aa930b8675d8a894f1abf430a0"},"private":"4csCIn/LSi1+fW0XDIFzFeQqa8YSWIyqa+wcTFO7M1gMTtzTohvAgcSKrabbh9MWYfQHlSYzqtGzfVzKO+6DPs6aHs8N+FkA"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (59, '7de796b8-ece0-4417-8741-d8f281723120', 1798874998.108195, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIjCjBQUxOBuAJ71STMYTAIheVDC6OGoay1gK7iudxE5FyScAhHYa/KzivtJ3adbUgsPfbaz/jlBwJrI0oFyLEX/nD5OS6Z2nFjHjkDsvd9joju+JMpqMfQmeRAKZtL6hVOO4PTs7YsF2JyUXeAB1cbyMR645Bxs="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (60, '7de796b8-ece0-4417-8741-d8f281723120', 1798874998.113566, 'operator:default', 'changed', 'not_executed', '{"was":"unknown","response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","private":"4csCIg++bijSu3U3YWAyV3HszgUpHf0OYQF95KiEz5N61Zq84rina5WKzkkWNIGEDvM+qkEb"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (61, 'f0fec0b5-0469-4627-a71f-13f334a5ebb6', 1798874998.115608, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"dd3beabc7c30921d898ebe564cabf093"},"request_sha256":"8697832a074fc45e743a77e07f517f4a879965b3a8d4243c76b3763b8a4bc8eb"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (62, 'f0fec0b5-0469-4627-a71f-13f334a5ebb6', 1798874998.1168857, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"28caedeb3c5615ffe1cd3cdc251c09c1d80750ddc26df2dac4fde580afb1eb64","stored":{"2":"76a7bd1ebb4991eb5441c35af8c4d242"},"private":"4csCIuhXi261/Lf9NVtWC3T4jV5C+F/rD/5FvBEAiDScZE08qIgNdBQAnVjspIgAyAWRdnhSJUu+3L+awj2KrvI71YIx9/2s"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (63, 'bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 1798874998.118411, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"99c0f98ec942b1214db0990810e66e49"},"request_sha256":"14d0f072cabc0e719df1679cd7c86b257901b168ee8058b978a68ad2cfd08373"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (64, 'bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 1798874998.119451, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"9c5642a90f9a97c83f579f8ecdd6ca37660197aa44d5ebd0ee27b537a30ea126","stored":{"2":"b2f5318c8e34cfa5c8a4304a9d2bdf44"},"private":"4csCIg9UVlH5L/sdtNcGG4VpMOcWwnbeTs/qIOUKLzGwsnOE0VSPZFI3U+FHi7fiBYGOt3GxKfr1flcxuu5K8WTJLyWndih4"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (65, 'dfd10c42-19f6-4714-a1f7-bdf42726dd49', 1798874998.120915, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"10b57f3d80f6bd2a5155a52a28fa7eef"},"request_sha256":"9f330e2d20cb74a0f82e04177341ef7239d81634f2b703e41261ab8251738985"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (66, 'dfd10c42-19f6-4714-a1f7-bdf42726dd49', 1798874998.1221719, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"d073a84cd9eab53e6814ee392f7f0e20132ba84b5eeefaa5567620f6a59fe32c","stored":{"2":"d3fcf6bf7e33047851d327d78df77e2d"},"private":"4csCIpcXKcYvH+48z1t5mfPRQFzPvRsPfwooNwUojqjHgDygok/o55lRONXWns0iLusposYSimriBKY1/BZpIxeenm9+Bo3T"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (67, 'd1cf77bf-1247-489e-b1cb-75ca256b763b', 1798874998.123591, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"99c0f98ec942b1214db0990810e66e49"},"request_sha256":"14d0f072cabc0e719df1679cd7c86b257901b168ee8058b978a68ad2cfd08373"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (68, 'd1cf77bf-1247-489e-b1cb-75ca256b763b', 1798874998.1247673, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"48c61550ef8a19c574dcc3ea32bc87cad63ccb7b9e3c8063137cb6a64da15f0d","stored":{"2":"d38a3a89478d47d83815af90d8ef9b57"},"private":"4csCIkQCmsgI2hSli9ZaZ3l9d4woDh7HdmwrwzczxFOSGc4EX9TARhsbB7K0g3cy3zDD3CmqeMBfUHE3jmYBV1Yl6io/4HSy"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (69, 'd38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 1798874998.126314, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"939c5fec2b24f4ce3ad94c0e21f3d8f3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (70, 'd38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 1798874998.1272929, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"be032a4e626b33aa031eda6682e632fcd7ebb9b01f8b087f51c17bb80ccb22ea","stored":{"2":"31a19b0862dfd6c87185a03c5dfc44cf"},"private":"4csCIl2O+FOa6R/q6VmlUIUEEmUnLO7Z40QpeeydEShCATIbOkBw+P8JcrwAsDjq4RZ11Nzkwk5wz/MI32oBYzox69sywHjr"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (71, 'b30063e5-9d0b-4397-8557-0e9c033c7dee', 1798874998.128841, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"f19b6a70f9fccdf4b9c4eb888c866210"},"request_sha256":"0cd696087bad5c05674b89b9dda968ff4e4b94770ad2b65aa2ffe99f870fc8d8"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (72, 'b30063e5-9d0b-4397-8557-0e9c033c7dee', 1798874998.1303132, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"76dc35a81294e9c4fdd5a02b27db583810c3f4797005e2fe4b8c32e350b769d3","stored":{"2":"10c78deef03aef635f48e3d911c788b6"},"private":"4csCIvO7JRrceShOftWn2ynaVpt0BeeXoVM1Vo12NgAwjM2SbifwYW5P5CFRqcfWealjR3OPkMTVeq+LePdb7d/xxowMotuk"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (73, 'd68e3485-be36-4c92-b4c4-fe63664d4313', 1798874998.133088, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"557b3c0b2804542f6dcf744696b7ed07"},"request_sha256":"8aca4b5dca08ec4d7f7effdf2ffb4e87ea9125c290b15a84f8d43fd1efbfd31b"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (74, 'd68e3485-be36-4c92-b4c4-fe63664d4313', 1798874998.136101, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1b045b480e0933f2de30f746b7bdc4a833d8789b401361145fc5064f5be78614","stored":{"2":"40c04b11d6403606386e53abf37edf24"},"private":"4csCIrdDBA6jTdNj58QjxzeheC4yJGlR8w6jl3O4KZEczr5GWpBRHOUJeORpOAGA66bUegzwS3D8TbUxRu5LFyGNWQtuMHf7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (75, 'c7baa7f3-8246-4f41-8c0a-6950cf80e329', 1798874998.138305, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5753a6c8c055a3e779ba653013eb00cd"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (76, 'c7baa7f3-8246-4f41-8c0a-6950cf80e329', 1798874998.1393328, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"6c5652479f4ddde64703c3044c25f012f107203d34ef781acb8ab3699feced22","stored":{"2":"7eb6fe79380cd5cd90e403c010e3a3b3"},"private":"4csCIl/VUf4b9jcoob9Cr2IqkMu04NaMvseibJN2wrg+azZJ/q/d/pXOHpNmrn5NbUWLitKnVOTVEnVLBT70GkzXShshGPBz"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (77, '6f5249da-987e-4b78-960c-211657d40f7c', 1798874998.141023, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"28ae4f4020b3de6ba71580b02bd7830d"},"request_sha256":"50eb42e5453a717f17e8c8c6ec04a5d8fe5e9e7256b963d842878c4b5b6e076c"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (78, '6f5249da-987e-4b78-960c-211657d40f7c', 1798874998.142215, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ccd8cdf39b8defdeb684dc4877a728393f94550c269eee348495bd794010ee97","stored":{"2":"ef6401460c99538d643421f339a64c8c"},"private":"4csCIlWUrQ7UnxAfNgHbVTzNMA3Ievn4KFxBF4upzQLRDFwu/N2AJTen7Z3mBIgeS0pYFzKFjOFO65W+Ptoo3OrvYeFCAIEl"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (79, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798874998.145825, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"cbc0f0acb1b30f097afaf5d01b8dc7e6"},"request_sha256":"f706ce9acf503a40e91de5de42994fc39ee1218116bb3fb3c30cf60a004824ea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (80, 'fragile', 1798874998.147179, 'onceward', 'circuit', 'open', '{"failures":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (113, '444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 1798874998.218654, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"8d3f0784503b56bd684f93caaa27269e"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (81, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798874998.147179, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"0e22005ad7a11de11f11a9e82387c260"},"private":"4csCIqMmqqufb2AadspFK/XcAvGCKerBdrJsSH1CHBRLdW9AQU/mvVGO04QzyiJW6D1RDJvVbjEzqeSisThdaNYApnPPttpY"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (82, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798874998.147179, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIk5uJbfoREUTnAe/xH4ceNAdTwT2BXGzQgC7966AdiO63Is+6nI3i9grwuDaxW5ARPXLDxi6T9wEpYTWkcWuNVfaYnP1FQIeuD6nG7YG7q6Z5mBZHz/TE/fWW8resC7XlXrZbHgmxmHekJ+ZB58LOUCfuzDq97g="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (83, '8decb62dbf8ef66aa810e1aed02ebc70', 1798874998.154796, 'caller', 'restricted', 'open', '{"reversible_only":false,"private":"4csCIq4RvwqoDAidwIu8CzZPRG4pv68hycC23O8b6EU17TE5rP9hgG3FYYIm0c25TSuF26Zn0FigBo16RxGHQXDbxkXaBtgkMg8A56RiW3Q2rOPM6gAJQSOU5deAoqxL7sCzPZQIp3zwlVKNGhjE23ZEPQHJm8EGvhbVwbCEktFEjw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (84, '8decb62dbf8ef66aa810e1aed02ebc70', 1798874998.154796, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (85, '0f94cb8b-9eb0-4125-808f-f89b511f88d4', 1798874998.159846, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5a3f8a76233af31032e85433d0c8d7cf"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (86, '0f94cb8b-9eb0-4125-808f-f89b511f88d4', 1798874998.1612835, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3fa87284bcb97e870c5cb831765c750b99fc01e25313ce2ca07ff5b10e6edabf","stored":{"2":"1c9bca605eb6a33064c0df08c0d0e49e"},"private":"4csCIllsdpUduFVhw0RDCIvheadj4KOGb5zDLjOffpgJKtDLByLBDIA/1dGnEFIeh1AIicQsKwwzUEIUCf3HsbU/oka3DhJA"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (87, 'acf6f300-8562-49e5-911f-af6401ec78d6', 1798874998.16284, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"7326ee617c0583c5b401986eb8fd56dd"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (88, '410400cf-dbab-4dab-bba5-2dd113e3924a', 1798874998.164318, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"6d51405d25118f545bc866a7dbf0703c"},"request_sha256":"b006c99f2b66495380122dce27a6558534d17290b51e8e880f721506f4dfe27d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (89, '410400cf-dbab-4dab-bba5-2dd113e3924a', 1798874998.165379, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"b60be9a2dd5d556beb64c6e6787480563fd130a542bd45ede1346f2cd22d1fb0","stored":{"2":"a330538c39bfcf97212778f9511d0fa8"},"private":"4csCIvtiLB+5rLYH7kSxIlZCuSeLR1vHy21UFvTZsRC+fxMqwJok/RQ/VP08AQaziaOBsJcHOR+KWWR9eBV/JnjNwkd8wfHu"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (90, '9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 1798874998.166739, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c6c21050ddefaf6f8786060253cb35b6"},"request_sha256":"180886c6bde0dd04b5536d94b283e72625d7f3697d9d109cfa71d5237c97d1c9"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (91, '9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 1798874998.1676564, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"85e58d8b6dc489530cef4e591fdf1cddf5f9aecd705f164124c45104333420f2","stored":{"2":"7c08649ed6908e748d75c04208314d25"},"private":"4csCIpSyvKDzSoe+4eypGrL2RwoXCKezJKJe48cmzMIGabMwGnoNWL5EBQqyGruAMvgY2ZykDAOplcd0YBm4hE7qUSBVNoto"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (92, '64541dd0-e970-4b7e-9837-e106cb67074c', 1798874998.169825, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e6d1d9309d50796ff1cfbc49f8f75597","2":"82942ba296bd456e06dc22ed501bd608"},"request_sha256":"53d41557bd5eab17db01c30859d60e0cadf2f7b55bcec124344cca7795bb150a"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (93, '64541dd0-e970-4b7e-9837-e106cb67074c', 1798874998.1708846, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3b0fff91183254cb36b0eab398439cfb871ed18f5010f4f907eac579e14e00bb","stored":{"3":"cb84e9c4735f2ec535166cd9917bf57e"},"private":"4csCIu0s2Dj9gbbl/GxYGsBjMYziuTKbUsYpQeH3RhaG4LFa/mJ745KOoooUySzvUflEhShmiqLOx0FOgJ0QH3M6Rfb0sEHH"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (94, 'a7c692bc-5ef2-484a-bd1d-68c7175d40af', 1798874998.172417, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"318d89c265627c464703d090d2325aa3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (95, 'a7c692bc-5ef2-484a-bd1d-68c7175d40af', 1798874998.173968, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f04eb6520f404399df300efadcf9090ddc56cf7f631a202a0d665da6028b045c","stored":{"2":"721fd30b8f7c2283068ffde7588c506e"},"private":"4csCIryxDUsH1L6iTljhGiIGMMZjSNQhhuj8ZiCJInY8wawPo0LJNCmZ+v2yY1HRUngTU0WmfGwsVE5sfLW2uji/00alrQnt"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (96, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798874998.176596, 'caller', 'delegated', 'open', '{"parent":"children"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (97, '97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 1798874998.176596, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"d2b24bb887774a940963b91134d6a0d4"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (98, '97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 1798874998.178382, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f2d3f88282314cebda08ba7af7c239eae510a0f0e74ecfe74232d2191212ce2a","stored":{"2":"066b1c53dfc65a17884a859e74057972"},"private":"4csCIr9Dmpdf+PQlLbb6QnYJoNnFfZnlGbZGdq7xybMcGoccSm6wtQUysTYSG7d68Aqb+9llDkvZHm7t9plHuN4TjU3OosgZ"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (99, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798874998.180219, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (100, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798874998.180219, 'onceward', 'changed', 'committed', '{"was":"committing","private":"4csCIletc62cX2f5dzSq9/BKX31QXpDUebiqdGQYZapjW5bPVaUsOSJw6y8W4CjhPmWAdZioE5DYZv7bdL7cSjYeFo4NuOyIytUxzktXQ7KC"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (101, '4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 1798874998.189907, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"433a1ad7159c62c69499bc87e3362860"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (102, '4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 1798874998.1979227, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"66688c2e696ea5a52562072f16dda4430105a585c608f6707a312287fc2bddec","stored":{"2":"c253f362fbb12635f0b736595869f70b"},"private":"4csCInbqY3unWD9aO2LoAvHFFK1IkAMKe5RRzkV3xtvOuYi3YUm8xc6UfKNBAyIvcsXBFhgxDit5AosqcQd60FxvsqFJENR2"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (103, 'b59c3901ba658a5b07552ab162237e83', 1798874998.200217, 'caller', 'restricted', 'open', '{"reversible_only":true,"private":"4csCIt8y2+xqaiY6ft9yi8yL0TfRjRI2QU2OLo4Ni1xybHynH0oKBbzM9fclDo3xYbHyJvC2Piizr3NMyST8xqU9BjUg6vitQFjsCV2y8O3Gc2NCqKMEOOPVeKRE14DlAXmaWJGoaIBASw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (104, '11fff428-8f4f-4570-b944-c04a034131f4', 1798874998.203334, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e72a046df98589e7d6a1bc6e2526d8c1"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (105, '11fff428-8f4f-4570-b944-c04a034131f4', 1798874998.2047226, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"e14e63c60d6ed20d8aba55c02309bdf812bd682555d257f6a7d1e5ece9b8f68c","stored":{"2":"a7ae8ba698df0d18999342b9f80a4241"},"private":"4csCIi/8OyOmSmohFE5osrqPI0mlZrTpTWKKrxn0LI+CoeYGoQGOWoCUJgrTlIqSXTgMil/qUK0xgzhhYBlIFSqgMcbHRBAD"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (106, '9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 1798874998.206796, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"fca0a80be67ed26519610a8be6f8f324"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (189, '8666a8de0d048625eaf65ac5c67bf877', 1798874999.2363, 'caller', 'changed', 'open', '{"was":"planned"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (107, '9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 1798874998.2078025, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"edbd794a709b1ac1e991c67088f0db3f2b8cdb898437e50b8797ac5f40254ece","stored":{"2":"a2834edf3077f554963da19fb17bc6ed"},"private":"4csCIqm85rSc1Fpei8rkKveBHu8WtPgLbWrMPhQbe3+IiQNNBTblrL0k68eG0JixI8tQSbQRKggVPGC8boSUQD+zTH8kFFEV"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (108, '3c58fe9ef34c4ef1d1674f6699398bdd', 1798874998.20919, 'caller', 'paused', 'open', '{}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (109, 'eb671347-2bfd-4c52-94e1-d40260a4c512', 1798874998.211869, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"fadc5937a88ee0c2e2f467e8e51b18b2"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (110, 'eb671347-2bfd-4c52-94e1-d40260a4c512', 1798874998.2130349, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"96549a72cf043456468064e32f3082e3114f43a1d3afbf62077e85a5dcf0cbae","stored":{"2":"d98121527933a72fbf0c40af0b4ddebb"},"private":"4csCImlEHqBZ94Xhmj6Im35zsFl7spJv+GtagzsGagKJ2s/h4D9Vm2CEtotl3YeBWobi2GBsbsFfhTNl89QPlvwV/hVwi9uL"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (111, '02f921c714d752bf7582c0f261f0e39a', 1798874998.214745, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (112, '02f921c714d752bf7582c0f261f0e39a', 1798874998.214745, 'caller', 'approval_requested', 'committing', '{}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (118, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798874998.22958, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (119, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798874998.232986, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f36fd85086016cf53481a3b1e9f53d42c68a22c691d90f4edf8b4f75a0d15585","stored":{"2":"115c36346d3f2d2d78e2c383281be86e"},"private":"4csCIvY0ovgncbChPXLqpZO0F1sOltdqKmWsJ2CkH6ogWBu29mkxApUPgye82u7SkRV7aiRk7AgembVblb05/kAnJyRmvp7R"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (120, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798874998.235383, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (121, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798874998.236896, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1159e1ee5e9212b8155f1b6f2d63481c872aac5440c586cd6a4d910a2690ff7c","stored":{"2":"568b7d34825d07bf4d653a6842d1ad35"},"private":"4csCInlJR1u5q0fq+4fNkPDDk/kZUnG/s+PxsB2QU7uW1ag/eU1u3n42tkAgOZK/5YJcfh2ob1h6rlohNwoN+kfWeT6w6qqj"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (122, 'df799a5de6a022ff40a1f000c94becbd', 1798874998.238098, 'onceward', 'changed', 'committed', '{"was":"committing"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (123, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798874998.242675, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"69958b47e160a4e15f3b8702d3cc6f06"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (124, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798874998.2438605, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"9e0ffd257fe14b6c5b842bd9e36fb1e8a4b8f576339c28238b95ce03b2a65d12","stored":{"2":"d958f5fedf43dd03c6a6a518c3dac462"},"private":"4csCIrm1JyWmJX9YcsD/MmgY1uPP2BugWHv36IXUyV0O+1F4yA70KloT5dCtPo98HKnHoBAqwoacuuII8+iTlpgSgZ0c5LsU"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (125, '9f23994b2e8f52215f646cd427004b06', 1798874998.246983, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCIgJcZAlVhjJyhdEU6x9p4Vhu77oywpfQM4I8FmRc0dxI72kzSoxTR9RqqdrjReZNDh6Vu+DO9PTIXA=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (126, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798874998.246983, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"a4938c68d5b869c1fff9c10d1478b121"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (128, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798874998.251842, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"fa0cb3c20099a5209bd802b185578f0059900603b0112fbda7575be56a99fbc5","stored":{"2":"c63ac0e6d250c156ebbb1fd930e14e8f"},"private":"4csCIi40/LX1gB0JayQjFrZXCl02O25upQXmIyrgQLGrXF0EtRTg8C5/n9/5uP90V5hjNyyDrH8V3opZkEC72xFGlnz/Y9Lr"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (129, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798874998.251842, 'onceward', 'changed', 'undone', '{"was":"succeeded","private":"4csCIrY7DOiMW6qSBQw7pvyECMZuhKUmC84CyBV5bukH0yQNqaqB3R27CbRPeAf2CM5gwEN2gvhOwsldS5IjmzCsozeIMulV81P2fLltq41Y2ZRrGg1xfezE6j6cMA1O28CZv6gF"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (130, '9f23994b2e8f52215f646cd427004b06', 1798874998.25295, 'onceward', 'changed', 'compensated', '{"was":"compensating","private":"4csCInIlchMZqTgv3ojIEkfCem1pRDlERhu09qCztbrHiN8Kmbyk+LIPXeSTHpYubXsHeomRwBLDe5lWhA=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (131, '4a70337e-05c8-4586-934b-00b75437b12d', 1798874998.255891, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"b01130011ffa8aa1a8e76c12e1b6c8d0"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (132, '4a70337e-05c8-4586-934b-00b75437b12d', 1798874998.257289, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"2c0f61f17ce216e68124c09960d07e75e7996e96afca38746ee349a20b96b1f4","stored":{"2":"37cd4632af2654fbcad7c5ed2dfa98c2"},"private":"4csCIolh5pV+tzefCygQxBVnDO9lfwaJi9vo9YLeViGaPPUTf9xrwp2IIohgqxw0agigqMCIi9HzcGynojtBZVAfQTvcRQdl"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (133, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798874998.258782, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"e31e7957bd503e11556da3595516871b"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (134, '6a1d269ad1e01ff13e05a66a79e2a8b0', 1798874998.260703, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (135, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798874998.260703, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ba71ab4999ac82f56a4899c620279dca"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (136, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798874998.262659, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (137, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798874998.264676, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"d31b4fec8dc09bc0f18f664280ceea0595b97d5a4ab1f4d5955ceae205e47a63","stored":{"2":"db7ffdd1cd1b59dfa1c47091e783cc3d"},"private":"4csCIkehlVSUd4VTvWAvz23QI3aHDqSYTcmbuaz17Hy8oU9YPCpwz89PI65OL7ESvL5ZNWJcNm8+4/E6crKz987vt96DQFzO"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (138, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798874998.266389, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (139, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798874998.267691, 'onceward', 'changed', 'failed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"a218db5314644c937fc02b41f1af831f"},"private":"4csCIqnHSGhxp0uuCVKlXF49sVdn7fd1f+5WEVNH103ypIQwis8cTlPFNGVcC6VnCHbzS7AGJDQ5xZns46qt7U/GQ3NAzBq+"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (140, '6a1d269ad1e01ff13e05a66a79e2a8b0', 1798874998.269713, 'onceward', 'changed', 'failed', '{"was":"committing","private":"4csCIlwf9ylwEKZNk65y6k34O0souYSNHfBG0nQBXmKVcA23yyIAvkMMoujsJJx8X2bZ597Si3YszgnOOS55FUcWJM6y89Ow5+86JstnY0g0TCo5Y0KNZG8OiNQkGRVy6UTlTJHvRNTqQgdLDIzOST/M/XmK0cG7IOeu1cRStN3WS3KAfAe94eqEBJp3mg93suLpFZrOoAJziknyULR7rZ69WBbFESj2ZRGXMdw="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (141, 'f71a953b-2c49-4285-aeb9-0b3f4ab5045f', 1798874998.269713, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"da8c7d07ebbb9ccd3399f2e055d0553f"},"request_sha256":"1e00385c50d7571fcea50ecafbb7248886a93b18451969b32caccdaed15152ce"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (142, 'f71a953b-2c49-4285-aeb9-0b3f4ab5045f', 1798874998.271175, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (176, 'd2cba2b1-3934-4d41-b22f-879ef13873ea', 1798874999.194216, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (114, '444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 1798874998.2197928, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"58114d4b32003e95659539f68e4790a57f5f73a3f4c9845b6988c84e10e2bdc3","stored":{"2":"167d5f1a211871f619223e84aa8dcb44"},"private":"4csCIu4OVzAqzxaSaRMA3aEgzwR6Olt1n7JPATTO1yIFINR9ZCyxFnsFoReF8B5Sh2ImnB6/ESOYist86ZJX+T3KEkGoEEC7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (115, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798874998.221352, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ed29f0a53ec62c2713b27d57a66492a5"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (116, 'df799a5de6a022ff40a1f000c94becbd', 1798874998.226926, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (117, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798874998.226926, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"32172e2c34a4bf8d98d80d6e643012e1"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (127, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798874998.248959, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (144, '58a6ad01-3692-4b09-8264-75b11adbd3bc', 1798874998.277845, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"86b129ba19c4c3f0b0618692aedc7a7e"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (145, '58a6ad01-3692-4b09-8264-75b11adbd3bc', 1798874998.2796721, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"81eee015e0fd4ac2f012bd4f670ec6fd60cae7c904373f681c09eb0933b0a8f3","stored":{"2":"7c161f27f46e578b39b2afa486b62e50"},"private":"4csCIlqkfap3/nbDgJKgWCj7vvZbwUbu+xaGkzz8b5LnNC2MMLMf2E/CPTwd/CveTQj/7H3N6B77lmO0i5NQH8hozuNR5wHD"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (146, '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1798874998.281529, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCIgjYMMZvgDhFjFZCgDKQNXLVUOjRW6T6UFmoqM1bTIPm1Zx0MUYkEIC6vsgDDZqmAqo68tbRDTh37A=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (147, '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1798874998.281529, 'onceward', 'changed', 'failed', '{"was":"compensating","private":"4csCIjregR2OzmCldejvRBEpJdDXYX757uSMiIjlh3GJ9DNWj1RItCSvMvmETBj4mk1Aq4qvXpLyi+E/F7819taocMYeAVfUo4KHR6cjPdbZG6znVysYZVhFAF3szw/+BRZFFXYyAWaF/M96P8sPDJOP37Xnak67lAwwnu0nf5WvDLSJJsYxQhtMVu8t"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (148, 'cb0d2e8f-e436-4b38-884b-38fde65d92c1', 1798874998.281529, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"c8fc55fdf2c43ad1a35a076d276306d9"},"request_sha256":"210389c1296a5ffce64da0478d81507fed722ec3fac737e3c056eb6ee4fb05b3"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (143, 'f71a953b-2c49-4285-aeb9-0b3f4ab5045f', 1798874998.27463, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3811911df82ba105e6756d64f24df62b301d42cf483f5cb53d450b9bed2a1ff5","stored":{"2":"1195994ca1d6b9d168ad8eb1b836fbfc"},"private":"4csCInnrcRx6ujvbKXp7HGqId0R6MDgcZnX7zuzCYck47cFmMriJX9yI7Kvoq0B19qeqL5OygkDPLfAhkUyO8+c4gJ98bVWt"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (149, 'cb0d2e8f-e436-4b38-884b-38fde65d92c1', 1798874998.283307, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (150, 'cb0d2e8f-e436-4b38-884b-38fde65d92c1', 1798874998.28594, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"afd726626eefef5b15fd611a487db83f9b54db64ef6bca4b547c2edc5f46060f","stored":{"2":"1daa3e573f4f13fa4005b0045993faa5"},"private":"4csCItG5st8P3lKgeDeC+C3BPzVar2+a52wepsiLzvHqYwLfaSM7Lhd7nbK6wekdwGC2Vc/Y07xV5+GUKNufzPdGkNpsSR4a"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (151, '894b59df-b332-480c-9b1c-660890eaa4d5', 1798874998.287151, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4b7e2a7ccc2e4a46825cfd647579c1bb"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (152, '894b59df-b332-480c-9b1c-660890eaa4d5', 1798874998.288651, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"dd598715f89ad68614b1c9b89b25cdd559fa1856428624501f3d92f34cf69a63","stored":{"2":"781da63ebdf63c3f12507736636b371b"},"private":"4csCIvqjuM1IVWklOLSTzMOUcPx5kpJYgr8nu7ygKYanXIq1/9JbVe/TXCvm1biQvVybfUtstZWoRTP66K4VHaxjUAxQkdYC"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (153, '33553d15-390c-4205-b625-0c1cabf5a915', 1798874999.145191, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"8bf5fd0e0b1ea38ca843b69334d4f86e"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (154, '85b37e1b-8a6a-4dfc-8d54-156353bd9e12', 1798874999.14931, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4102b72591601c8d4cca3d06bc5832c7"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (155, '59da4a96-51e0-4a0b-950e-3e525f4e945f', 1798874999.14931, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"0ba67486a0ed19e4f1a0028f5a37f914"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (156, '33633a93-dd6f-472b-b958-6b6cac0c098b', 1798874999.14931, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"ee7c54923f62a2169ac230745feb031c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (157, 'd14bf289-4af3-4f5e-8639-43d30ba6d9fc', 1798874999.14931, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"317648542b15c873da30866149f5914a"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (158, '33633a93-dd6f-472b-b958-6b6cac0c098b', 1798874999.153159, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"0e22005ad7a11de11f11a9e82387c260"},"private":"4csCIjyDDJFMAlBj41hVzsARTpHW5YWSi45nWKmpVxrOBidDfpHgbpEBj5BZ2S98XfVfaHGsvo59yMiYrY7EgWLC+ofMQ+ic"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (159, '976fca7d-1994-403e-8ec2-d11f5dd3152a', 1798874999.156954, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"929717329ca85c6f72fe80f6f94208ec"},"request_sha256":"f706ce9acf503a40e91de5de42994fc39ee1218116bb3fb3c30cf60a004824ea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (160, '976fca7d-1994-403e-8ec2-d11f5dd3152a', 1798874999.160447, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (161, '9a835b32-6f88-4ccf-a8a5-22653088a039', 1798874999.162645, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"01344177a51c63d25ebdf134fe1d831c"},"request_sha256":"0b24cfd01b14443b9f2e8b08ce8aeea85bb0b778044a0ec86930407dfaf56a10"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (162, '77de7836-7716-45f9-a808-963e2aedf7b9', 1798874999.164544, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"3262fe628acc70c3e60eb958522e3dd3"},"request_sha256":"6b33d57e01e67b0c8f138b1e5f997e031e0a492beb1eb9bdf16f997c9eacda9d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (163, 'bb34cf0d-ac86-486b-861d-23b5ff53d454', 1798874999.166117, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"18cac2752cf8b7e61a058fdc39a7ebca"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (164, 'bb34cf0d-ac86-486b-861d-23b5ff53d454', 1798874999.1674242, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"71bf8e118053a9ca882f25c1e261f6b0e12239365fd1bcacae038481620a1ce0","stored":{"2":"ed184e792ba246a16b5d095b6f015d2d"},"private":"4csCIq/3ilftwm5I5z8esxJsIIxHLoguZzEummvCNVM5EHzMh9F86lLl83EVpLZuT3Raw01HCjbum4TgYA5Pg9KQCYjk6K5e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (165, 'ec289180-da5e-4bb7-a413-d12ea5ca9228', 1798874999.168975, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4ea0893df1954c39e18be32904e5e16f"},"request_sha256":"b58be7d69d00a97d9d703d37e3e8cc079316aa5812543a9d1d3653d93b900628"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (166, 'ec289180-da5e-4bb7-a413-d12ea5ca9228', 1798874999.1701548, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3d4bd51efc0b7a5764a7631a02ef1c266df9b12c2b758e28a7f5255fec691d99","stored":{"2":"376965ffd538fd1ab6c865a4e074dd9b"},"private":"4csCIsplpnuCHZTlu6vVsFtx8x2rhd7Ve7226Cn1vNI9S360Hg0kOFyGNLZ92B/DCDyMY83wprSCEzH4MawXYr4vh7GugmOF"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (167, '3869d8c4-e1c5-4fe9-9bac-36e553eddceb', 1798874999.171701, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ba29fd3abbe7cb6e362f4dd305036e0d"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (168, '1bea9fbe6f6a503a19d78c2098ca0cbd', 1798874999.178289, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (169, '5d457a66-61ca-4b86-af26-5753436880d3', 1798874999.178289, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"533fc3748e3ad415879db2dcd16fae51"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (170, '5d457a66-61ca-4b86-af26-5753436880d3', 1798874999.18249, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (171, '66331e06-19fa-495b-b878-f1731b19cbbe', 1798874999.188045, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"274353467f398ecd6ee34e1da76b2508"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (172, '5d457a66-61ca-4b86-af26-5753436880d3', 1798874999.189977, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"94729cf8d31fcaec75a257b1c0217c6fe00cd1538a1e9d504b0973c7503b660c","stored":{"2":"8150244c17618dbf589888a808e258fe"},"private":"4csCIvWdFeonfdNwUp04SLop8pIL4b6qsLcljuJFtYEni6E162/Dm/t7ok4QiJLN4nlw+Nvr3WE+VTYUYTX9Uglb1g3YQgPn"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (173, '66331e06-19fa-495b-b878-f1731b19cbbe', 1798874999.1905289, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"169235c442f833f94f4de1772dfb6060dd8e8fa661537d0720e824c5dd6ed116","stored":{"2":"58eb4f5a97cd671d1b0b0b0aace8de96"},"private":"4csCImv3fttMNvpfgRvDz5lpgH/qNm9l4TFRNXgU0hbTO30Ne9e0TUSr055I5zQMHZfWyeoA5VjckJEFubthB1pcbLQl+RZA"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (174, 'd2cba2b1-3934-4d41-b22f-879ef13873ea', 1798874999.191739, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"24f2dd1a22067265f7fc744d0577d632"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (175, 'f3a36125-5e5b-4281-b0ea-7cfa0154004e', 1798874999.194216, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"a40cc386be69331affb50149f9b8cca5"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (177, 'f3a36125-5e5b-4281-b0ea-7cfa0154004e', 1798874999.202447, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"214995597863c4d75b10769ef8cdc602918175c94e7c08baa0621ea31936ab9f","stored":{"2":"5c10e70f6a332d95366a2f1bd4e8ab8b"},"private":"4csCIrTR54fKS+kP31NNAaD9433T6Kf/nyNMdMThqUZ5HKml2aXWda8rOP4rj9wgH9QkFW8GfmZFRysJ6OeNT4qfnRzLqiah"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (178, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798874999.204177, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5395f7be16a18d5824bd0fd846e3f6ad"},"request_sha256":"67ebeeb2d50144b12c4d60d0a4766c0bfa538d72095be5ab52f9a19ecbbe11f3"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (179, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798874999.2053864, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1d40b8c028b9b23d6a861486c7483eccd5599ed3303f5b0f553c30f68066e01d","stored":{"2":"ce1aa61f9336eed98a5d7635793a7625"},"private":"4csCIjBRFlZqcsSCtpsMo4/4u5lENLRgG8iVLwyWFf8Ssi9VlDVSQzj8LnOj1BqqTwg/lK6r3tV80CmES6Bff18xrHcU/gIK"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (180, '8133b45729cdbb2cfe6ca7d0b048d6e9', 1798874999.208105, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCIpvmkGvqHuMK0U0pevBHeaDfz38FHSeGyLuqss3mc/UgIChy5TGDBglEFP2YIbeqtwqIZFHx8JGVSw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (181, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798874999.208105, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"c266bc6ad23f91dd3aa2ba52313369ec"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (182, '1367ddd5-2674-4b80-8992-1218c07b3044', 1798874999.208105, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"2580af8d1d8ad6d2c9fd17097c13181f"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (183, 'ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', 1798874999.208105, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"c5acbb4cbc06875d8dbc382d9fe3c4fb"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (185, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798874999.223809, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"aa346bab6337c667fc3384731012f1721a1c537a13b4d6e543411949c8415fd8","stored":{"2":"c87b28e46aa03f0224fa83a4b18bdb63"},"private":"4csCIv1zrk94XUiYALaWxMlV/+fwaNCPYZmY9Ppk05fHifJvj48FZCpjRRbQRQmKE9Hancj14Pef4p8R+ENWHjReGetzGlUB"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (186, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798874999.223809, 'onceward', 'changed', 'undone', '{"was":"succeeded","private":"4csCIlPDhWRUrzbmfgABScRcvXQTTqQYcEYgJRZApJN9QQ6UujyH2k/1dIaGzNMdn21CLZagbHqTDOr+okYznLCc4lz7CfQB7f9yjP6ZyTyf9CdSagZmSwyPcTNBUmNVx8tRCvIK"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (187, '8666a8de0d048625eaf65ac5c67bf877', 1798874999.232185, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (188, '1367ddd5-2674-4b80-8992-1218c07b3044', 1798874999.233967, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (192, 'e56d7ece-34c5-4afa-89b8-9a4793fc080d', 1798874999.245063, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (193, '75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 1798874999.245063, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3c3a00e9f5644dd8ace0d0ab1c69cfcbc3e9e4ed13e0b3f4dfc6229ae417e75d","stored":{"2":"1367836baee48b1da6dbab1bd3ea79ac"},"private":"4csCIvPoYZXpW7kmYCbjyPE6XaXNo4rxofX6DRQoaOvwXi6eiYWYZ51rtEdM5S7d6sv4MP/ZRZZK0rIYbEJtuyC1K7frKtdT"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (190, '75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 1798874999.240334, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"41dea9965d01ba9f4edbbc1ffae17227"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (191, 'e56d7ece-34c5-4afa-89b8-9a4793fc080d', 1798874999.241872, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"1ea624b5cf487e5ba94268542eeb9bb3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (194, 'ledger', 1798875003.0492, 'command:operator', 'held', 'held', '{"restored":false}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (195, 'ledger', 1798875003.305152, 'command:operator', 'released', 'running', '{}');


--
-- Data for Name: onceward_identity; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_identity VALUES ('726/16518');


--
-- Data for Name: onceward_indexed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_indexed VALUES ('chain', 193);


--
-- Data for Name: onceward_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_migrations VALUES (1);
INSERT INTO public.onceward_migrations VALUES (2);


--
-- Data for Name: onceward_names; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_names VALUES ('settings', 'shop', 0, '{"url": "http://127.0.0.1:38831", "origin": "http://127.0.0.1:38831", "mount": "/shop", "headers": ["authorization"], "settings": {"was_at": ["http://127.0.0.1:38831"], "defaults": {"timeout": "600s", "redact": ["address"]}}, "routes": {"release": {"safe_to_resend": true}, "capture": {"safe_to_resend": true}, "mail": {"safe_to_resend": true}, "invoice": {"key": {"intent": ["item"], "ignore": ["note"], "normalize": {"amount": "number"}, "headers": ["x-account"], "scope": "global"}}, "switch": {"key": {"consecutive": true}}}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'own', 0, '{"url": "http://127.0.0.1:38831", "origin": "http://127.0.0.1:38831", "mount": "/own", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38831"]}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'fragile', 0, '{"url": "http://127.0.0.1:38831", "origin": "http://127.0.0.1:38831", "mount": "/fragile", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38831"]}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'tools', 0, '{"url": "http://127.0.0.1:38831/mcp", "origin": "http://127.0.0.1:38831", "mount": "/tools", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38831"], "protocol": "mcp"}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'shop', 1, 'http://127.0.0.1:38831', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'own', 1, 'http://127.0.0.1:38831', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'fragile', 1, 'http://127.0.0.1:38831', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'tools', 1, 'http://127.0.0.1:38831', false);
INSERT INTO public.onceward_names VALUES ('caller', 'agent', 1, NULL, false);
INSERT INTO public.onceward_names VALUES ('caller', '', 1, NULL, false);


--
-- Data for Name: onceward_operations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_operations VALUES ('4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 3, 'succeeded', false, 1798874995.184989, 1798874995.1936288, '', 'a71e814b71d13738ee3f2048323788dd', 1, 'shop', NULL, '8b4e2cc694faa23ea9b7f80823db6233050045b53b7706da8b28978b79975148', '5ebad4389412a34ca8a4fd7fcd361eda', '79c54a05df70452fb4162b4203a8b6b3', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0","version":3,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874995.184989,"changed_at":1798874995.1936288,"workflow_id":"a71e814b71d13738ee3f2048323788dd","workflow":"expired-bodies","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"/expired-bodies/orders","key":"8b4e2cc694faa23ea9b7f80823db6233050045b53b7706da8b28978b79975148","fingerprint":"5ebad4389412a34ca8a4fd7fcd361eda","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"79c54a05df70452fb4162b4203a8b6b3","held_intent":"79c54a05df70452fb4162b4203a8b6b3","target":"cff1e62209cf16c0dabe35282baa08f9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0/1","request_bytes":15,"response_bytes":57,"response_payload":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0/2","response_status":200,"response_sha256":"96009c7f13cd0acac6f43c339cfc55619dcda0df4213c5cea89b0c2cbebb84ae","expired_payloads":2,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874995.184989,"last_heard":1,"quiet_from":1798874993.9979708}');
INSERT INTO public.onceward_operations VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3', 2, 'succeeded', false, 1798874996.328361, 1798874996.3374505, '', '808754c84630417d2d3d1f13048e52f1', 1, 'shop', 'stock', 'dff0880ad0812b1108db5e53e26097521e87711898a54f2058190bbddde13ac1', '1c51b80b50c0302ca10c30e728751bb7', '1a7033b3187629b1f17422e01e38e2d0', NULL, NULL, NULL, NULL, NULL, 1798874996.3374505, '{"id":"f3ad0294-176c-47e4-b31e-f5f8328deef3","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.328361,"changed_at":1798874996.3374505,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"/in-the-clear/stock","key":"dff0880ad0812b1108db5e53e26097521e87711898a54f2058190bbddde13ac1","fingerprint":"1c51b80b50c0302ca10c30e728751bb7","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"1a7033b3187629b1f17422e01e38e2d0","held_intent":"1a7033b3187629b1f17422e01e38e2d0","target":"a5cc5dd63420170fca29f95bd31063a2","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f3ad0294-176c-47e4-b31e-f5f8328deef3/1","request_bytes":15,"response_bytes":57,"response_payload":"f3ad0294-176c-47e4-b31e-f5f8328deef3/2","response_status":200,"response_sha256":"020dbfcf628e1eb85d51af7e3e399fdbbb9b7fa4039111c6a2f79e1f0321f4bb","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874996.328361,"last_heard":1,"quiet_from":1798874994.0023093,"retained_from":1798874996.3374505}');
INSERT INTO public.onceward_operations VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce', 2, 'succeeded', false, 1798874996.341253, 1798874996.342698, '', '808754c84630417d2d3d1f13048e52f1', 2, 'shop', NULL, 'bcc33f0be581ca37258fe615ec93ac70f22911ce1e25ff83be249c015d4209fb', 'acb81f5662f710ecceddbdb1b24eeae0', 'e2184356215e5ac1570c11de63d27ce5', NULL, NULL, NULL, NULL, NULL, 1798874996.342698, '{"id":"fb3280c6-c161-49ae-81ee-962aaa6653ce","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.341253,"changed_at":1798874996.342698,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"desk","position":2,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"bcc33f0be581ca37258fe615ec93ac70f22911ce1e25ff83be249c015d4209fb","fingerprint":"acb81f5662f710ecceddbdb1b24eeae0","arguments":"a10ffdb12deadace693606c9daeedc06","intent":"e2184356215e5ac1570c11de63d27ce5","held_intent":"e2184356215e5ac1570c11de63d27ce5","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"fb3280c6-c161-49ae-81ee-962aaa6653ce/1","request_bytes":80,"response_bytes":57,"response_payload":"fb3280c6-c161-49ae-81ee-962aaa6653ce/2","response_status":200,"response_sha256":"1f209dc74b7206d7f997eb673c85308be7d35b4151d48efe4c97e2604cede358","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874996.341253,"last_heard":1,"quiet_from":1798874994.007557,"retained_from":1798874996.342698}');
INSERT INTO public.onceward_operations VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 2, 'succeeded', false, 1798874996.344671, 1798874996.345858, '', '808754c84630417d2d3d1f13048e52f1', 3, 'shop', NULL, '3899bcff3f2506241897cc577252b0428c84697bd4e0e92b22d25b499af0c235', 'a4665b9ee0e31c9c2408b8cf9aec2d16', 'bcc45d2b6de14027aed6e12e8b2f0045', NULL, NULL, NULL, NULL, NULL, 1798874996.345858, '{"id":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.344671,"changed_at":1798874996.345858,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"chair","position":3,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"3899bcff3f2506241897cc577252b0428c84697bd4e0e92b22d25b499af0c235","fingerprint":"a4665b9ee0e31c9c2408b8cf9aec2d16","arguments":"31a48ec89ca07055ba624936a00736b3","intent":"bcc45d2b6de14027aed6e12e8b2f0045","held_intent":"bcc45d2b6de14027aed6e12e8b2f0045","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/1","request_bytes":26,"response_bytes":59,"response_payload":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/2","response_status":200,"response_sha256":"04ee1a1d79e9fb2f8f1b05250795ed94d97c5b45136a04592e32d1c8fd6889b6","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874996.344671,"last_heard":1,"quiet_from":1798874994.010717,"retained_from":1798874996.345858}');
INSERT INTO public.onceward_operations VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97', 2, 'succeeded', false, 1798874996.347752, 1798874996.349138, '', '808754c84630417d2d3d1f13048e52f1', 4, 'shop', NULL, 'b47c163a985f237104d3987cf73fe76fd049666abaf105e9fe4719299d260cef', '94b41bb3dac42538883f06f84128ec37', '41504e842607e6069bc2f5e07130a0de', NULL, NULL, NULL, NULL, NULL, 1798874996.349138, '{"id":"f21bb3f8-abea-42cb-91c4-5027c15a8f97","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.347752,"changed_at":1798874996.349138,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"shelf","position":4,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"b47c163a985f237104d3987cf73fe76fd049666abaf105e9fe4719299d260cef","fingerprint":"94b41bb3dac42538883f06f84128ec37","arguments":"d693e27d0b8a7cec23d96523f2545c5d","intent":"41504e842607e6069bc2f5e07130a0de","held_intent":"41504e842607e6069bc2f5e07130a0de","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":4,"payloads":2,"request_payload":"f21bb3f8-abea-42cb-91c4-5027c15a8f97/1","request_bytes":275,"response_bytes":55,"response_payload":"f21bb3f8-abea-42cb-91c4-5027c15a8f97/2","response_status":200,"response_sha256":"4478179cd0030d3a1358c51c083ce9bc9973bdd46dfbe8085189ec14908c1b4d","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874996.347752,"last_heard":1,"quiet_from":1798874994.0139968,"retained_from":1798874996.349138}');
INSERT INTO public.onceward_operations VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52', 2, 'succeeded', false, 1798874996.351476, 1798874996.3546429, '', '808754c84630417d2d3d1f13048e52f1', 5, 'shop', NULL, 'c5709ae9e885b0b42651338568c8e29a2609522fc65c344057771f45888b28a8', 'fb991f7d1be058d20067b7eefdd35314', 'b454e8459379b20ce7280486f3a15dae', NULL, NULL, NULL, NULL, NULL, 1798874996.3546429, '{"id":"f5e349bc-0333-401b-977c-09c6f6956c52","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.351476,"changed_at":1798874996.3546429,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":null,"position":5,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"c5709ae9e885b0b42651338568c8e29a2609522fc65c344057771f45888b28a8","fingerprint":"fb991f7d1be058d20067b7eefdd35314","arguments":"2d247b609aca0db2dc1e5934abd3b011","intent":"b454e8459379b20ce7280486f3a15dae","held_intent":"b454e8459379b20ce7280486f3a15dae","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":5,"payloads":2,"request_payload":"f5e349bc-0333-401b-977c-09c6f6956c52/1","request_bytes":14,"response_bytes":55,"response_payload":"f5e349bc-0333-401b-977c-09c6f6956c52/2","response_status":200,"response_sha256":"5010edfbdef4e458d26cf9a37753d2e742394fe7f8b55e121b0f77de465b4f6e","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874996.351476,"last_heard":1,"quiet_from":1798874994.0195017,"retained_from":1798874996.3546429}');
INSERT INTO public.onceward_operations VALUES ('3375d88a-57af-491c-9c19-486160b3f596', 2, 'succeeded', false, 1798874996.356298, 1798874996.3576462, '', '00cab1bb2afdfcf4fd71cdfeb56d84d8', 1, 'shop', NULL, 'e1021cb590190c5843c458070e0a5dfea50393e0030e3a9ec5435f02f7f3276e', 'a8b6b59b9c0ea369fd8656531bda7ed6', 'd4e4cdc6fb15a8d152ab6420488c1461', NULL, NULL, NULL, NULL, NULL, 1798874996.3576462, '{"id":"3375d88a-57af-491c-9c19-486160b3f596","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.356298,"changed_at":1798874996.3576462,"workflow_id":"00cab1bb2afdfcf4fd71cdfeb56d84d8","workflow":null,"step":"vase-1","position":1,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"e1021cb590190c5843c458070e0a5dfea50393e0030e3a9ec5435f02f7f3276e","fingerprint":"a8b6b59b9c0ea369fd8656531bda7ed6","arguments":"02213ce89cdbffb1f2a3fd863cb17e3d","intent":"d4e4cdc6fb15a8d152ab6420488c1461","held_intent":"d4e4cdc6fb15a8d152ab6420488c1461","target":"ad9b5d35dfa4e2ef19a20699325c8632","secrets_withheld":true,"headers_hash":"","own_key":"vase-1","own_key_use":"passed_on","payloads":2,"request_payload":"3375d88a-57af-491c-9c19-486160b3f596/1","request_bytes":15,"response_bytes":57,"response_payload":"3375d88a-57af-491c-9c19-486160b3f596/2","response_status":200,"response_sha256":"a66c24de5689f338eed3188fb12ed13680517710709c8d08822da86b0d79ce02","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874996.356298,"last_heard":1,"quiet_from":1798874994.022505,"retained_from":1798874996.3576462}');
INSERT INTO public.onceward_operations VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15', 2, 'succeeded', false, 1798874996.359228, 1798874996.3603036, '', '808754c84630417d2d3d1f13048e52f1', 6, 'shop', 'keyed', '600fe9fea2a8419092a209483122b4cec1b601ec1ed2f9f1941eb31999b9b718', '1c2704432eb7a8f4e617b6fae5b2d3a2', '7ec87ef20f43f07fa287a6cec2343560', NULL, NULL, NULL, NULL, NULL, 1798874996.3603036, '{"id":"73c218ce-df72-4d05-a635-56a32bf6ff15","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798874996.359228,"changed_at":1798874996.3603036,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"stool","position":6,"upstream":"shop","route":"keyed","method":"POST","path":"/in-the-clear/keyed","key":"600fe9fea2a8419092a209483122b4cec1b601ec1ed2f9f1941eb31999b9b718","fingerprint":"1c2704432eb7a8f4e617b6fae5b2d3a2","arguments":"e51292d3ec4579b5ce10efd8454b0523","intent":"7ec87ef20f43f07fa287a6cec2343560","held_intent":"7ec87ef20f43f07fa287a6cec2343560","target":"ef2a814fb5ead1189a2ff2ac9e7e5a07","secrets_withheld":true,"headers_hash":"","successes_seen":6,"payloads":2,"request_payload":"73c218ce-df72-4d05-a635-56a32bf6ff15/1","request_bytes":16,"response_bytes":93,"response_payload":"73c218ce-df72-4d05-a635-56a32bf6ff15/2","response_status":200,"response_sha256":"7ffe2c78b5afbadc44f3830a382f3f565bacbb126daa8a2979a8ac0e43bba8cf","timeout_s":600.0,"give_up_after_s":315360000.0,"stamp":{"field":"op","text":"73c218ce-df72-4d05-a635-56a32bf6ff15","append":false},"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798874996.359228,"last_heard":1,"quiet_from":1798874994.0251625,"provider_key_expires_at":2114234996.359228,"retained_from":1798874996.3603036}');
INSERT INTO public.onceward_operations VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 2, 'succeeded', false, 1798874997.206499, 1798874997.2150548, '', 'bd85cf10cb2cea2979a8f0ec5d84da0d', 1, 'shop', 'stock', '47784989591fd0ca356d393cdbbfa033413fdec29a17df5872c3f2ba19561f98', '483630c3ae51fa1c91be73eb194cdc02', 'b4a8229530e518ff000f6b37aa491dd5', NULL, NULL, NULL, NULL, NULL, 1798874997.2150548, '{"id":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab","version":2,"state":"succeeded","created_at":1798874997.206499,"changed_at":1798874997.2150548,"workflow_id":"bd85cf10cb2cea2979a8f0ec5d84da0d","workflow":"under-an-earlier-key","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"47784989591fd0ca356d393cdbbfa033413fdec29a17df5872c3f2ba19561f98","fingerprint":"483630c3ae51fa1c91be73eb194cdc02","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"b4a8229530e518ff000f6b37aa491dd5","held_intent":"b4a8229530e518ff000f6b37aa491dd5","target":"60139abbc92d76c6b6c97d4aa7f89fa1","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/1","request_bytes":15,"response_bytes":57,"response_payload":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/2","response_status":200,"response_sha256":"76e87071d14b9ba6e3a4c5bf0f4961d13ddb2cf50b77aee72885949ac175ebd4","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874997.206499,"last_heard":1,"quiet_from":1798874993.9963186,"retained_from":1798874997.2150548,"private":"Ba68UO9RK3N5cHuZVTonSVHPQO5aNrxPMLYThwk3NoVRoISHufuaUqbxnEWF4l8G+0q4ZVFiu3SfETVXOU/l24Bq6Ygf/IgRxgBITSNLQ+NjzmZ+s1JiVJ0i/jOVvruT2lzDYiu/WxQLydVv13SP"}');
INSERT INTO public.onceward_operations VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7', 2, 'failed', false, 1798874998.036333, 1798874998.046539, '', '4e963245382b86eb44ae0b2acb1eb3bb', 1, 'shop', NULL, '038984ebb500d9dc06821ac5a4730dbfef05e87ecc17ac687f8e12d1b2d4f14e', '5f1e603b3d3dbf307cb55f4ed122ebe2', NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.046539, '{"id":"cd85120c-31f5-4cca-aa79-2ed75191eda7","version":2,"state":"failed","created_at":1798874998.036333,"changed_at":1798874998.046539,"workflow_id":"4e963245382b86eb44ae0b2acb1eb3bb","workflow":"failed","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"038984ebb500d9dc06821ac5a4730dbfef05e87ecc17ac687f8e12d1b2d4f14e","fingerprint":"5f1e603b3d3dbf307cb55f4ed122ebe2","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8869f14353a7620c354cc5694a58b72f","target":"6625be1a819525ae16f45ac8cf52362b","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"cd85120c-31f5-4cca-aa79-2ed75191eda7/1","request_bytes":15,"response_bytes":15,"response_payload":"cd85120c-31f5-4cca-aa79-2ed75191eda7/2","response_status":402,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.036333,"last_heard":1,"quiet_from":1798874993.9988918,"retained_from":1798874998.046539,"private":"4csCIk1izr4o5GiqhioGoLekDcy4RCtywIY8hGP0WJfLxrhlgvFHgzVAJSN9YFxMnYHhvl+DP0Aex9p4L6hlyRFkTzYONRb6NzWIaPoha/e7sIW2T3f/MMTPTuSvq3xXOcU="}');
INSERT INTO public.onceward_operations VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 2, 'not_executed', false, 1798874998.048984, 1798874998.050993, '', 'ae9fec712df8216063d0b8b3b1f070a0', 1, 'shop', NULL, 'e59fad1814a977f1859a93c145a6c81e7f040e491676598ed7e3c9ddedbdac77', '66cb8c35e913910323920f556834fa13', NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.050993, '{"id":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e","version":2,"created_at":1798874998.048984,"changed_at":1798874998.050993,"workflow_id":"ae9fec712df8216063d0b8b3b1f070a0","workflow":"not-executed","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"e59fad1814a977f1859a93c145a6c81e7f040e491676598ed7e3c9ddedbdac77","fingerprint":"66cb8c35e913910323920f556834fa13","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"99c3ea7e091d10fa5e6c79430e2fa0b8","target":"8b8fad724c1a6652ab47d87f79963ab7","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e/1","request_bytes":15,"response_bytes":15,"response_payload":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e/2","response_status":429,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.048984,"last_heard":1,"retained_from":1798874998.050993,"private":"4csCIo1yCsGRVljnEgeX3qgTWOlzzAEyB3RvY0MwWscvpz9PccLxbpAaorWk+1o/Ttb3Vor6h2MBdc81DO8/soeI4eYvEJgm43haRICkOZTsBOR9AgjM76dPrU2odh3ez2m91C6BwR0="}');
INSERT INTO public.onceward_operations VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 2, 'unknown', true, 1798874998.053361, 1798874998.054844, '', 'f28a09035ef8e9636c6a8148f3357e86', 1, 'shop', NULL, 'af0df3bf6db8776dc59213cb59c66af71b6439824ea07bbfacd8d4bfb0ff9f44', 'e7fd665ba9a3fb804fdc6c1c48fd0201', '886e7d555e2221d22534611ba940f4de', NULL, NULL, NULL, '6494f90470e957addfe2fa0faec66fe4', NULL, NULL, '{"id":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171","version":2,"state":"unknown","needs_review":true,"created_at":1798874998.053361,"changed_at":1798874998.054844,"workflow_id":"f28a09035ef8e9636c6a8148f3357e86","workflow":"unknown","step":null,"position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"af0df3bf6db8776dc59213cb59c66af71b6439824ea07bbfacd8d4bfb0ff9f44","fingerprint":"e7fd665ba9a3fb804fdc6c1c48fd0201","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"886e7d555e2221d22534611ba940f4de","held_intent":"886e7d555e2221d22534611ba940f4de","target":"6494f90470e957addfe2fa0faec66fe4","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171/1","request_bytes":15,"response_bytes":2,"response_payload":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171/2","response_status":500,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.053361,"last_heard":1,"quiet_from":1798874994.0071967,"backoff_s":0.3240526745490669,"retry_at":1798874998.3788965,"give_up_at":2114234998.054844,"open_target":"6494f90470e957addfe2fa0faec66fe4","private":"4csCImqgvt+AxgyYOX1uTiHjJiAEZBJPLwfckgY6GyOS8w1rxA8jDE/3kaeADRnsp9rnur7MPpY48fgvpPULjb9eLihU1mfTlcBI/nJPnST/S0Sgbq+hPSbSxkU9dsuCTrBTwRcNJmw43gyrBUizVEZyh4m1kEydHoXsYmOloEbDOtUycpFlUKsxAzwPbBIaZ3s0l6A="}');
INSERT INTO public.onceward_operations VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 2, 'succeeded', false, 1798874998.090451, 1798874998.0936394, '', '55ce421087bbfbcf9cf5663d0418ca3c', 1, 'tools', NULL, '93dcd1385a009fdc07c4af008d308b6672b00d2918e64b23446a952e7f398bb7', '5b25a785f9a2de15704c39d58db5e52e', '7390c562eacc0c38c3f500f9eace93e9', NULL, NULL, NULL, NULL, NULL, 1798874998.0936394, '{"id":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd","version":2,"state":"succeeded","created_at":1798874998.090451,"changed_at":1798874998.0936394,"workflow_id":"55ce421087bbfbcf9cf5663d0418ca3c","workflow":"tool-calls","step":"lamp","position":1,"upstream":"tools","route":null,"method":"POST","path":"","key":"93dcd1385a009fdc07c4af008d308b6672b00d2918e64b23446a952e7f398bb7","fingerprint":"5b25a785f9a2de15704c39d58db5e52e","arguments":"c4bcb328ef5d4481d7c1c1221fabaae0","intent":"7390c562eacc0c38c3f500f9eace93e9","held_intent":"7390c562eacc0c38c3f500f9eace93e9","target":"a6ddaa7b7ea165c165da9c8ff5883d47","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/1","request_bytes":36,"response_bytes":129,"response_payload":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/2","response_status":200,"response_sha256":"ae3373bab3de4166d26ba7622b220b151b7d46beac42256b032e9e273b6cbadd","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.090451,"last_heard":1,"quiet_from":1798874994.0459921,"retained_from":1798874998.0936394,"private":"4csCIsWXVbk4360wDupl1WmC9hDWB6NoDwONDw19e7YcNHF01VbjWBhNq6Vh47/p4WBuY5+HjvV1f+bUqcpqJa9nQb0nS6qAxfOF4WBmkYtflEc3URbQ"}');
INSERT INTO public.onceward_operations VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6', 4, 'succeeded', false, 1798874998.058716, 1798874998.0599387, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 1, 'shop', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.0599387, '{"id":"f35b4207-f4be-4757-acd3-c47669cbe2a6","version":4,"state":"succeeded","created_at":1798874998.058716,"changed_at":1798874998.0599387,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":null,"arguments":"77fdb0c9f62c017f188c9813db04b7c8","intent":"b76217e92fa1680637e9d3e8be10abac","target":"504dec709324f6f96399de1aeea48d46","secrets_withheld":true,"refusals":1,"run":"1","headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f35b4207-f4be-4757-acd3-c47669cbe2a6/1","request_bytes":28,"response_bytes":58,"response_payload":"f35b4207-f4be-4757-acd3-c47669cbe2a6/2","response_status":200,"response_sha256":"2cadbda9bb1d165ae4fb45c46fb75ac144a531757648affa8ea63054f25bf79a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.058716,"last_heard":1,"quiet_from":1798874994.0122914,"retained_from":1798874998.0599387,"private":"4csCIpBT1x8WJW6doSCXpF8n3e0MNVWkCFS4iSeJnt5I0mWwojtHJkENIWBNTBZ+jhEeTKoGTso4BwHGqk4LiBbKdWxiIW2sOBVqp+uDEtNTXLpWRI4hSduU6VdT7da5EcO4htAXBbcOvOBqaDX5iU/vZt3LXCcLvzBJcmqA9I3dugEQNbLSLgRZH7t4N0QSNzGtpw=="}');
INSERT INTO public.onceward_operations VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b', 2, 'succeeded', false, 1798874998.062209, 1798874998.0652177, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 2, 'shop', 'stock', 'fe6b295e341ffc87efc0b18fb7cd1517537be7568e77f014c28f24d6b759f714', '251dc523e6dfcca943741cf234b257c7', '8ba7d8651bd34b85361c5080adf9cc91', NULL, NULL, NULL, NULL, NULL, 1798874998.0652177, '{"id":"c3077939-c93c-4e30-86e2-2f797961db7b","version":2,"state":"succeeded","created_at":1798874998.062209,"changed_at":1798874998.0652177,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"fe6b295e341ffc87efc0b18fb7cd1517537be7568e77f014c28f24d6b759f714","fingerprint":"251dc523e6dfcca943741cf234b257c7","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8ba7d8651bd34b85361c5080adf9cc91","held_intent":"8ba7d8651bd34b85361c5080adf9cc91","target":"f3e21c0f5fbe195a1e3a66f545f47f2d","secrets_withheld":true,"run":"1","headers_hash":"","successes_seen":2,"list_places":{"227aae1957687a742820e9f62fd0aae2":0,"f3e21c0f5fbe195a1e3a66f545f47f2d":0},"payloads":2,"request_payload":"c3077939-c93c-4e30-86e2-2f797961db7b/1","request_bytes":15,"response_bytes":58,"response_payload":"c3077939-c93c-4e30-86e2-2f797961db7b/2","response_status":200,"response_sha256":"da5523ec6f44e75535ef6e4e606fe3b62de5912ab1b580e4ac465cadaec45399","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.062209,"last_heard":1,"quiet_from":1798874994.0175705,"retained_from":1798874998.0652177,"private":"4csCIuwO/PuySp9QGSAEiugBMAcADki3UwDsdmKi1Ce3heFYpvWL3V6Hsp5Rh49NnQmgMd9sKRWikuMTmtWZvM25lqhHM66LcTzMAttzSK7DdvMPV7/ycTJ6UBvr879EebH3r8ORZ/brd7y3KOJbEvnSR0t7sZsgVqoiLXNWtqGlLtAUEOqR5N4ssu8NCcQWyJy3"}');
INSERT INTO public.onceward_operations VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd', 2, 'succeeded', false, 1798874998.071062, 1798874998.0726025, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 3, 'shop', NULL, '6e9777ada1a867a8a496b18ab660b280c7ed9ba5806ec116746c824934f4bd3a', 'b5ec5c6e78a92b914f0929163813bb65', 'b76217e92fa1680637e9d3e8be10abac', NULL, NULL, NULL, NULL, NULL, 1798874998.0726025, '{"id":"546c42b6-5477-4c48-9f28-ab83e43086dd","version":2,"state":"succeeded","created_at":1798874998.071062,"changed_at":1798874998.0726025,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":3,"upstream":"shop","route":null,"method":"POST","path":"","key":"6e9777ada1a867a8a496b18ab660b280c7ed9ba5806ec116746c824934f4bd3a","generation":1,"fingerprint":"b5ec5c6e78a92b914f0929163813bb65","arguments":"77fdb0c9f62c017f188c9813db04b7c8","intent":"b76217e92fa1680637e9d3e8be10abac","held_intent":"b76217e92fa1680637e9d3e8be10abac","target":"504dec709324f6f96399de1aeea48d46","secrets_withheld":true,"run":"1","rule":"confirmed","repeats":"f35b4207-f4be-4757-acd3-c47669cbe2a6","token":"4c09249d9396c7c7e01a416d","headers_hash":"","successes_seen":3,"list_places":{"20ac5af6f53494ed3e1b8da7665ad288":0,"504dec709324f6f96399de1aeea48d46":0},"payloads":2,"request_payload":"546c42b6-5477-4c48-9f28-ab83e43086dd/1","request_bytes":28,"response_bytes":58,"response_payload":"546c42b6-5477-4c48-9f28-ab83e43086dd/2","response_status":200,"response_sha256":"0ee4a3a0a208a7bdd872116416bb4ffed92078d6f0c306f7ad8139943fdf4919","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.071062,"last_heard":1,"quiet_from":1798874994.0249553,"retained_from":1798874998.0726025,"private":"4csCIhsbkxVGv4YtJAiNsEtgPEHHu55c/ulWs4uM3/EDN2o01WH56AsMn8AZVMNBXcRw41uYY4xvxgZ+KSEnkQpZ38gRqxF48JwdQkeQbwQ2C3XuW6wwM6m/680rk361d2VcTio8x12bP59Ce4CiSl85AU0ejWf4g2pnc/matH1aosgFjfx4eBLwbFF0Q6W3R8kXAw=="}');
INSERT INTO public.onceward_operations VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7', 2, 'succeeded', false, 1798874998.074414, 1798874998.0756035, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 4, 'shop', 'keyed', '5fa4deac2252bc06c5d518190900ee0c08d13107b25307828483010c4754f5f4', 'e02c1033d19b424e9bcb34b828036efc', '613cb4d5a2f790708c612aff052c2db0', NULL, NULL, NULL, NULL, NULL, 1798874998.0756035, '{"id":"b63ee84f-011a-41c9-8274-d1f277f423d7","version":2,"state":"succeeded","created_at":1798874998.074414,"changed_at":1798874998.0756035,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":4,"upstream":"shop","route":"keyed","method":"POST","path":"","key":"5fa4deac2252bc06c5d518190900ee0c08d13107b25307828483010c4754f5f4","fingerprint":"e02c1033d19b424e9bcb34b828036efc","key_headers":{"x-tenant":"00758bbae498698acd6127a2a5055952"},"arguments":"e51292d3ec4579b5ce10efd8454b0523","intent":"613cb4d5a2f790708c612aff052c2db0","held_intent":"613cb4d5a2f790708c612aff052c2db0","target":"128ff74671926b1cb048e57c0f65bf81","secrets_withheld":true,"headers_hash":"eca309a368c695b8","own_key_use":"provider_key","successes_seen":4,"payloads":2,"request_payload":"b63ee84f-011a-41c9-8274-d1f277f423d7/1","request_bytes":16,"response_bytes":60,"response_payload":"b63ee84f-011a-41c9-8274-d1f277f423d7/2","response_status":200,"response_sha256":"ed61bc0b3c47ba698583428f66548717d3a6b86bda7245ba56365c88b8fc1b52","timeout_s":600.0,"give_up_after_s":315360000.0,"stamp_withheld":true,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798874998.074414,"last_heard":1,"quiet_from":1798874994.0279562,"provider_key_expires_at":2114234998.074414,"retained_from":1798874998.0756035,"private":"4csCIqWlEfKWCES3fZTfdHHVrbvZufXgftzaw4uQJmYEBdIdeBQenXeeP5CWVhQXBdFTG9cVY6s4MOLO7/VBOxqmQZJfiH3yPKLWGj/br0hYldKlLH4iMc9fNbVuA4k56UFIQspGUI1ozccqfTE+lHSgsbyaO91WyLPoSUzSnrPeGr6xhc08DC3DgWZaMthyLUHy1GeKBMD/O2hr+C83zEsAa6xbepXN6p4yRNPwF2trPFaRqu0kfekP6bMMhwHwQJzNmM9WvdjxHpSIM931ghIUtXWJ+J+nioM="}');
INSERT INTO public.onceward_operations VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 2, 'cancelled', false, 1798874998.077453, 1798874998.082758, '', 'd99f965f3ad6b55a399c5b8e16e2bd09', 1, 'shop', 'payout', '368edcd12feb71e5b71d5a3fd41fb97cc3c9388b19f8a2d0e1633edc52ae944f', 'de878a1b368a76bdac9e5fefccf66a09', NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.082758, '{"id":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8","version":2,"state":"cancelled","created_at":1798874998.077453,"changed_at":1798874998.082758,"workflow_id":"d99f965f3ad6b55a399c5b8e16e2bd09","workflow":"cancelled","step":"rent","position":1,"upstream":"shop","route":"payout","method":"POST","path":"","key":"368edcd12feb71e5b71d5a3fd41fb97cc3c9388b19f8a2d0e1633edc52ae944f","fingerprint":"de878a1b368a76bdac9e5fefccf66a09","arguments":"f59c04b1a0ecf51bfaf8e851e623e4c7","intent":"08ec081aa9aca963fcd6586bff70c342","target":"865b297e5399359283426b598afedcf4","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"last_decision":{"verdict":"denied","actor":"operator:default","attempts":0},"retry_at":1798874998.077453,"approval_expires_at":2114234998.077453,"retained_from":1798874998.082758,"private":"4csCIoFqRh+F9Ys2QrEiM0zVqIndD2bo0AWArjvH/vU7oZDlJjwDRtW0bsAxptvKHu4Z3U3v/wzGauxqH1RAU3vcuv5u1+EnD/U+u/R3ifMniCBQVa2DK/JaeGTl8IO5ed+XH+o1idZ2T7kEZy6WS1Oy4PnD4oW610PsdbnpTuYtgc4yHeixKc57AmtydEFEuihgcJ85mg=="}');
INSERT INTO public.onceward_operations VALUES ('a0555413-c73b-4c5e-9286-60c5c232d4e1', 1, 'awaiting_approval', false, 1798874998.084768, 1798874998.084768, '', '0bf400d1b948e8e53c890ef248c6efe0', 1, 'shop', 'payout', 'd587b92fae444cb4c5061c0a7f7fa850c7cf9aa19fbd2768427890f5f4a58409', 'd54eccd997921da248f1a2e7cbfd6095', '8b40dbeea2ee83e557a7a265a20f5954', NULL, NULL, NULL, NULL, 2114234998.084768, NULL, '{"id":"a0555413-c73b-4c5e-9286-60c5c232d4e1","version":1,"state":"awaiting_approval","created_at":1798874998.084768,"changed_at":1798874998.084768,"workflow_id":"0bf400d1b948e8e53c890ef248c6efe0","workflow":"approval","step":"rent","position":1,"upstream":"shop","route":"payout","method":"POST","path":"","key":"d587b92fae444cb4c5061c0a7f7fa850c7cf9aa19fbd2768427890f5f4a58409","fingerprint":"d54eccd997921da248f1a2e7cbfd6095","arguments":"f59c04b1a0ecf51bfaf8e851e623e4c7","intent":"8b40dbeea2ee83e557a7a265a20f5954","held_intent":"8b40dbeea2ee83e557a7a265a20f5954","target":"380c0b926f1a740e4a040c6830410e44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"a0555413-c73b-4c5e-9286-60c5c232d4e1/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"retry_at":1798874998.084768,"approval_expires_at":2114234998.084768,"due_at":2114234998.084768,"private":"4csCIjfBqKNVkO2ksSTAXIeR3T/DGZ3kOaHb+utG2Lgw6w8pTU/YraMd9xzRgp9cO3xJ8Rfw6xtbg6XfnjDdsjZA3nzDtG3SzMgYKOeif0/uWQrze5HjFPXmUBCTyZ1N948LZC31tpk8lMMRnl7GeBmmUGO+YbA0ZAoFRPVga3M="}');
INSERT INTO public.onceward_operations VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 2, 'succeeded', false, 1798874998.086784, 1798874998.0879629, '', '8b6acf0b5575dee53c157a5fa9d558bb', 1, 'shop', 'answer', '73cd2d4ec70760a853b5d3f4d38e371a34868647828fe336ed61c836770d26b5', 'e058690725aca72d3dfe8fc109e6ec0a', '3640b416c0e63030f818f72a8c05a07d', NULL, NULL, NULL, NULL, NULL, 1798874998.0879629, '{"id":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02","version":2,"state":"succeeded","created_at":1798874998.086784,"changed_at":1798874998.0879629,"workflow_id":"8b6acf0b5575dee53c157a5fa9d558bb","workflow":"stream","step":"question","position":1,"upstream":"shop","route":"answer","method":"POST","path":"","key":"73cd2d4ec70760a853b5d3f4d38e371a34868647828fe336ed61c836770d26b5","fingerprint":"e058690725aca72d3dfe8fc109e6ec0a","arguments":"f0049d7ec9c4026b5f6177a45f5cddb8","intent":"3640b416c0e63030f818f72a8c05a07d","held_intent":"3640b416c0e63030f818f72a8c05a07d","target":"1f28dd46a3fdaa442bf3a16a1f331224","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02/1","request_bytes":19,"response_bytes":304,"response_payload":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02/2","response_status":200,"response_sha256":"1e2523761a80371c63d07845fb3435110afc52afe6bf73bca6a137b76b5bf81c","harmless":true,"timeout_s":600.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.086784,"last_heard":1,"quiet_from":1798874994.0403156,"retained_from":1798874998.0879629,"private":"4csCIpwjK56weZbDcQCSq+8wdmvk9IVkL40II/eYp/eVAQQLV3y51oOgRDoXQB6y7bh5msi/yS75+9wVfiDM7aEXGUxW/qR2gqHshi2WWciMokW7xrdKZyq8wdGc7dPmVsw="}');
INSERT INTO public.onceward_operations VALUES ('79ee0d6d-d873-4086-8b87-2237db7b6dc9', 1, 'queued', false, 1798874998.095319, 1798874998.095319, '', '55ce421087bbfbcf9cf5663d0418ca3c', 2, 'tools', 'announce', 'f428514d7e48d832bf04e9c655bbb2b555e5c18eb9a829c4453eb84fa14089d2', 'a77f6e31e58647551aa80707a0e5acf7', 'a34b567521759a50f7de57bd407836e8', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"79ee0d6d-d873-4086-8b87-2237db7b6dc9","version":1,"state":"queued","created_at":1798874998.095319,"changed_at":1798874998.095319,"workflow_id":"55ce421087bbfbcf9cf5663d0418ca3c","workflow":"tool-calls","step":"sale","position":2,"upstream":"tools","route":"announce","method":"POST","path":"","key":"f428514d7e48d832bf04e9c655bbb2b555e5c18eb9a829c4453eb84fa14089d2","fingerprint":"a77f6e31e58647551aa80707a0e5acf7","arguments":"c5ded0fa1cc1496b8508cc4c1c7c81f0","intent":"a34b567521759a50f7de57bd407836e8","held_intent":"a34b567521759a50f7de57bd407836e8","target":"e0a578564b923c9f098c5c410867ec76","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"79ee0d6d-d873-4086-8b87-2237db7b6dc9/1","request_bytes":36,"delayed":true,"on_commit":true,"timeout_s":30.0,"give_up_after_s":86400.0,"held":true,"retry_at":1798874998.095319,"private":"4csCIn5Xxh5QVtpkA3jY3HlNvj+mS2cackTPX8UhFyoFdZpGAhf/Po8Wy/Zm9BB4db6kQTY="}');
INSERT INTO public.onceward_operations VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9', 2, 'unknown', false, 1798874998.097016, 1798874998.098917, '', 'e82c70c21dfa9fd50c2d16292105c127', 1, 'tools', NULL, 'e5ffb7eaf22fc27a63a1d37649d46f18007232e7f326f98cd39170e8ea9aab22', '72a5ed9db89fbd11c4784118c1b7b0b5', '5ba82734f018721cf0c55d9de3b3f517', NULL, NULL, NULL, NULL, NULL, 1798874998.098917, '{"id":"0c3c8454-cf58-47e5-80a1-42419abdfda9","version":2,"state":"unknown","created_at":1798874998.097016,"changed_at":1798874998.098917,"workflow_id":"e82c70c21dfa9fd50c2d16292105c127","workflow":"tool-error","step":"lamp","position":1,"upstream":"tools","route":null,"method":"POST","path":"","key":"e5ffb7eaf22fc27a63a1d37649d46f18007232e7f326f98cd39170e8ea9aab22","fingerprint":"72a5ed9db89fbd11c4784118c1b7b0b5","arguments":"f2b98dc7335423a86b9f810fba39300d","intent":"5ba82734f018721cf0c55d9de3b3f517","held_intent":"5ba82734f018721cf0c55d9de3b3f517","target":"757e5f3f7ff3d0641c0f1cdeb7cc4c45","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"0c3c8454-cf58-47e5-80a1-42419abdfda9/1","request_bytes":36,"response_bytes":146,"response_payload":"0c3c8454-cf58-47e5-80a1-42419abdfda9/2","response_status":200,"response_sha256":"7ac38254f4dac934cc91990e2c6c65e6cff1fc00d02075037603ba000401be84","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.097016,"last_heard":1,"quiet_from":1798874994.0512698,"tool_error":true,"retained_from":1798874998.098917,"private":"4csCIhb+2PNaZjauibV8quUKHmVyt3fClV73TKwr4gnKwHlwpIbQbRg2iD5D0E1hsjIDF8ViXMcTpOSM6STFk2PT+G9ieZXrri45mdV7erNaS3OSIQQhP0ne2ao="}');
INSERT INTO public.onceward_operations VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8', 2, 'succeeded', false, 1798874998.100846, 1798874998.1022778, '', 'de4e9f8f559abc448ebf2808283d64bc', 1, 'own', NULL, '63e57d24cb23fd3f03593e803f82d2a74880cc51bf3d9f8703b2b9530d5e62c9', 'a2cd5aec0dbbb08e4a66f1925b0c30b1', '1833ceb92eeabd7ba8465ebe8890af45', NULL, NULL, NULL, NULL, NULL, 1798874998.1022778, '{"id":"6f991562-9442-43fa-8d30-a95d96be38e8","version":2,"state":"succeeded","created_at":1798874998.100846,"changed_at":1798874998.1022778,"workflow_id":"de4e9f8f559abc448ebf2808283d64bc","workflow":"secrets-in-a-query","step":null,"position":1,"upstream":"own","route":null,"method":"POST","path":"","key":"63e57d24cb23fd3f03593e803f82d2a74880cc51bf3d9f8703b2b9530d5e62c9","fingerprint":"a2cd5aec0dbbb08e4a66f1925b0c30b1","arguments":"5cf3102f750faa164d5297718e585ebf","intent":"1833ceb92eeabd7ba8465ebe8890af45","held_intent":"1833ceb92eeabd7ba8465ebe8890af45","target":"2d7fa4c207429ee842e311071af82065","credential":"290cad1802002fbbb5eacf1500b4a85473774f9841bfc9cdcc5d744a673971c1","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"6f991562-9442-43fa-8d30-a95d96be38e8/1","request_bytes":15,"response_bytes":58,"response_payload":"6f991562-9442-43fa-8d30-a95d96be38e8/2","response_status":200,"response_sha256":"fe2d4a30bdfe8254d53ca62a0bfe7466cda64105f0047d91fa0dfc9e0784c86b","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.100846,"last_heard":1,"quiet_from":1798874994.0546305,"retained_from":1798874998.1022778,"private":"4csCIkhcYNNPpGEK9ZM+gjUsCqaDqwtHiOiZi2Jvb2HyCYWAFTDJrFL0L2LQbxBlizdGVLVbXl+2EXYz16hNVTIM3MdTaK/e7pjUNj4LqIlucQZC1C1ZKH4Jq2r8/gz1O89n98djhzHRRrjXSI4="}');
INSERT INTO public.onceward_operations VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 2, 'succeeded', false, 1798874998.103836, 1798874998.1052003, '', '60970f4d765dc6b67cf5508c4bb2dd8e', 1, 'shop', 'check_in', '639335b17f0df5ba892278c6388c6073878107aa7e7507a47e8e80c2ceb35199', 'bb64eb971e424f3bc4f8aa9d38983458', '12a5a26f93bb7c6713569b83a053e7e2', NULL, NULL, NULL, NULL, NULL, 1798874998.1052003, '{"id":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e","version":2,"state":"succeeded","created_at":1798874998.103836,"changed_at":1798874998.1052003,"workflow_id":"60970f4d765dc6b67cf5508c4bb2dd8e","workflow":"interim","step":"guest","position":1,"upstream":"shop","route":"check_in","method":"POST","path":"","key":"639335b17f0df5ba892278c6388c6073878107aa7e7507a47e8e80c2ceb35199","fingerprint":"bb64eb971e424f3bc4f8aa9d38983458","arguments":"e71f84ff8d7e839baa74007b91b71672","intent":"12a5a26f93bb7c6713569b83a053e7e2","held_intent":"12a5a26f93bb7c6713569b83a053e7e2","target":"9d766889088bc0d4d2dcaf91a6efb3f9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/1","request_bytes":16,"response_bytes":60,"response_payload":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/2","response_status":200,"response_sha256":"0ddc794dea08db54ff7cb82488cb07d6a78b1b26009ee86b545350bfe889e66c","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.103836,"last_heard":1,"quiet_from":1798874994.057553,"interim":true,"retained_from":1798874998.1052003,"private":"4csCIj3fPZSPHH7rkiXaesPnUG7dhefGKHbmG7HmNgBHv+JA/GQeNXV9o+R2oZYmeZvtI6m97WmqiYBPDllhnnVr3toUQcUIPKLC23LYEg4/Ec0H1sGpE3WIPQYvLdiWuxYEaauB"}');
INSERT INTO public.onceward_operations VALUES ('7de796b8-ece0-4417-8741-d8f281723120', 3, 'not_executed', false, 1798874998.106794, 1798874998.113566, '', '792880a1139a5335fff361754f91eb97', 1, 'shop', NULL, '67e8fc496d830b73393529dc26b427e0aab38e1d647d173dfcb6dec6c63f195e', '11b82aecebab78e5f664fdf50aa28497', NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.113566, '{"id":"7de796b8-ece0-4417-8741-d8f281723120","version":3,"created_at":1798874998.106794,"changed_at":1798874998.113566,"workflow_id":"792880a1139a5335fff361754f91eb97","workflow":"corrected-verdict","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"67e8fc496d830b73393529dc26b427e0aab38e1d647d173dfcb6dec6c63f195e","fingerprint":"11b82aecebab78e5f664fdf50aa28497","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"94c0a4dec1213edf91133748a74d5d13","target":"a6007e3c386713656d334fef2e0a9db8","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"7de796b8-ece0-4417-8741-d8f281723120/1","request_bytes":15,"response_bytes":2,"response_payload":"7de796b8-ece0-4417-8741-d8f281723120/2","response_status":500,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.106794,"last_heard":1,"quiet_from":1798874994.0605478,"ruled_out_attempt":1,"last_decision":{"verdict":"resolved as not_executed","actor":"operator:default","attempts":1},"retry_at":1798874998.32323,"retained_from":1798874998.113566,"private":"4csCIkYNw/bbBjGBe4vqszdDgTuuzQlyRazxYjUtS+ULScS1ikiyeZG7YnclKu0pN4hrCDDMaONjSNSNzfCpn6yfuikW+jQ+1kJGkqhdAtGd/f4OZ4tom5x+qg=="}');
INSERT INTO public.onceward_operations VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6', 2, 'succeeded', false, 1798874998.115608, 1798874998.1168857, '', '332c1853dea12c9942cce37ea225d4ef', 1, 'shop', 'invoice', '1486d8b29274dd87b42c42d7f1c71fc0cd0d638d1fd0bdcd8d507db726ce679c', '9a87d520f10e9a775e7b35c136a5a181', '644a15f436beee964f23aa0d60214429', NULL, NULL, NULL, NULL, NULL, 1798874998.1168857, '{"id":"f0fec0b5-0469-4627-a71f-13f334a5ebb6","version":2,"state":"succeeded","created_at":1798874998.115608,"changed_at":1798874998.1168857,"workflow_id":"332c1853dea12c9942cce37ea225d4ef","workflow":"global-intent","step":"march","position":1,"upstream":"shop","route":"invoice","method":"POST","path":"","key":"1486d8b29274dd87b42c42d7f1c71fc0cd0d638d1fd0bdcd8d507db726ce679c","fingerprint":"9a87d520f10e9a775e7b35c136a5a181","key_headers":{"x-account":"aa354c98734385494015c01ac4ac03d5"},"arguments":"fe08618e7f5310152d1e3e1896acf8aa","intent":"644a15f436beee964f23aa0d60214429","held_intent":"644a15f436beee964f23aa0d60214429","target":"1a480112b0e73e89fa7c21db29ef013d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f0fec0b5-0469-4627-a71f-13f334a5ebb6/1","request_bytes":37,"response_bytes":60,"response_payload":"f0fec0b5-0469-4627-a71f-13f334a5ebb6/2","response_status":200,"response_sha256":"28caedeb3c5615ffe1cd3cdc251c09c1d80750ddc26df2dac4fde580afb1eb64","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.115608,"last_heard":1,"quiet_from":1798874994.0692384,"retained_from":1798874998.1168857,"private":"4csCIgkFs1WJazY4TGOL1AWSs4l1cF/tBvO8KVMyEAeCJMDK+kbMqdIegS5ro6i8TQ+/F0kWMU/KZuTDOq7zvKA6At9+SOT6qGj9i+XsUfnegob8h7lQpCiAHp8+vPZsRtRQEGcv4sk9SF4="}');
INSERT INTO public.onceward_operations VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49', 2, 'succeeded', false, 1798874998.120915, 1798874998.1221719, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 2, 'shop', 'switch', '0b75e97d0b5d0760aa8719f6fae0226ec9717c59ad5aaba0645107525914b419', 'e06cd9f4210496f346a7b9e63c1fbbaf', '8be174ce7faacb27ac655ff742fa4c76', NULL, NULL, NULL, NULL, NULL, 1798874998.1221719, '{"id":"dfd10c42-19f6-4714-a1f7-bdf42726dd49","version":2,"state":"succeeded","created_at":1798874998.120915,"changed_at":1798874998.1221719,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":2,"upstream":"shop","route":"switch","method":"POST","path":"","key":"0b75e97d0b5d0760aa8719f6fae0226ec9717c59ad5aaba0645107525914b419","fingerprint":"e06cd9f4210496f346a7b9e63c1fbbaf","arguments":"4340cd0fca114ffe6cfacc2352347f19","intent":"8be174ce7faacb27ac655ff742fa4c76","held_intent":"8be174ce7faacb27ac655ff742fa4c76","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"dfd10c42-19f6-4714-a1f7-bdf42726dd49/1","request_bytes":15,"response_bytes":58,"response_payload":"dfd10c42-19f6-4714-a1f7-bdf42726dd49/2","response_status":200,"response_sha256":"d073a84cd9eab53e6814ee392f7f0e20132ba84b5eeefaa5567620f6a59fe32c","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.120915,"last_heard":1,"quiet_from":1798874994.0745246,"retained_from":1798874998.1221719,"private":"4csCImg5xQVbEwC4YR0K0ivZEx+OsYcfj6CBnH0gKEnDj8HEFQNN+UDXkdNSkG/oN6GUpy+tAlVmkADF0/tpuN7OU6bw/vsviXmTTE8Pvq8IsFycnXAYmuc/AHqRnyg4C2GdCIUF/g=="}');
INSERT INTO public.onceward_operations VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 3, 'succeeded', false, 1798874998.118411, 1798874998.119451, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 1, 'shop', 'switch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.119451, '{"id":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53","version":3,"state":"succeeded","created_at":1798874998.118411,"changed_at":1798874998.119451,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":1,"upstream":"shop","route":"switch","method":"POST","path":"","key":null,"arguments":"83908dbaf785437af68453ab53b68ed9","intent":"f76fd58ccd796f51ae2d8a03f1041eff","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/1","request_bytes":16,"response_bytes":60,"response_payload":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/2","response_status":200,"response_sha256":"9c5642a90f9a97c83f579f8ecdd6ca37660197aa44d5ebd0ee27b537a30ea126","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.118411,"last_heard":1,"quiet_from":1798874994.0718038,"retained_from":1798874998.119451,"private":"4csCIoxGzic+rHG4nQHrmEmGqCNy8mdV7PTNnUZVOvKHK6FaqUNgIeD+oAYV84Z+B8GOOgmLsIApHBUkkp75GOjnarjtuSgJ2vAC1FESw861pnIlfYhP1fehg8sW2M7X7w1xHIZo5g=="}');
INSERT INTO public.onceward_operations VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b', 2, 'succeeded', false, 1798874998.123591, 1798874998.1247673, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 3, 'shop', 'switch', '8a8d8ef840911172d6b0dbe4465e92899606becbd514ea2e587c7827747caac5', 'ce502f3555259fad535863be806315f1', 'f76fd58ccd796f51ae2d8a03f1041eff', NULL, NULL, NULL, NULL, NULL, 1798874998.1247673, '{"id":"d1cf77bf-1247-489e-b1cb-75ca256b763b","version":2,"state":"succeeded","created_at":1798874998.123591,"changed_at":1798874998.1247673,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":3,"upstream":"shop","route":"switch","method":"POST","path":"","key":"8a8d8ef840911172d6b0dbe4465e92899606becbd514ea2e587c7827747caac5","generation":1,"fingerprint":"ce502f3555259fad535863be806315f1","arguments":"83908dbaf785437af68453ab53b68ed9","intent":"f76fd58ccd796f51ae2d8a03f1041eff","held_intent":"f76fd58ccd796f51ae2d8a03f1041eff","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"d1cf77bf-1247-489e-b1cb-75ca256b763b/1","request_bytes":16,"response_bytes":60,"response_payload":"d1cf77bf-1247-489e-b1cb-75ca256b763b/2","response_status":200,"response_sha256":"48c61550ef8a19c574dcc3ea32bc87cad63ccb7b9e3c8063137cb6a64da15f0d","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.123591,"last_heard":1,"quiet_from":1798874994.07712,"retained_from":1798874998.1247673,"private":"4csCIqA2P5VGCN8wXi83ar0oisZh6JjuFgUcfOZpLC+deEFLtnG/SWjn2UrtXyYhU6C5CXplKsF48+zeAvDYjz1cQyZw1ALqOZWmNrnxq5sgHLROPIHy/gLzhPjvNlmGiPkptdiSyQ=="}');
INSERT INTO public.onceward_operations VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 2, 'succeeded', false, 1798874998.126314, 1798874998.1272929, '', 'b922b6f0b594354ab4aef081fb1a849a', 1, 'own', NULL, '9bc70b0926e15a714766e59c77cd50c2c5b1d870310c8b2bf6c8499945049025', '09ea154a03277b9a3a82535e3cb57e4f', 'c0a699f52dd4a6d6a08940348b9c8f22', NULL, NULL, NULL, NULL, NULL, 1798874998.1272929, '{"id":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708","version":2,"state":"succeeded","created_at":1798874998.126314,"changed_at":1798874998.1272929,"workflow_id":"b922b6f0b594354ab4aef081fb1a849a","workflow":"own-credential","step":"lamp","position":1,"upstream":"own","route":null,"method":"POST","path":"","key":"9bc70b0926e15a714766e59c77cd50c2c5b1d870310c8b2bf6c8499945049025","fingerprint":"09ea154a03277b9a3a82535e3cb57e4f","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"c0a699f52dd4a6d6a08940348b9c8f22","held_intent":"c0a699f52dd4a6d6a08940348b9c8f22","target":"1f00db05e694efa3678e7caefb3fb06e","credential":"45c6579ca2c5968af15d6d196bb10fa7f33911a08a6d31ffa55869cbcb955e14","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/1","request_bytes":15,"response_bytes":58,"response_payload":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/2","response_status":200,"response_sha256":"be032a4e626b33aa031eda6682e632fcd7ebb9b01f8b087f51c17bb80ccb22ea","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.126314,"last_heard":1,"quiet_from":1798874994.0796456,"retained_from":1798874998.1272929,"private":"4csCIiDM68Vw8pxkTd4S/0dlap3c82CVmkj2Z7Q7XIOqPhdTAac55kb6wlHohzFJu2Z/4YoMws76NNCeeB7P/m2E98xg8TZwVAdvZURimEQnxaccDn8QZro0KVNypwa+VMpvaakhMHEX/Q=="}');
INSERT INTO public.onceward_operations VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee', 2, 'succeeded', false, 1798874998.128841, 1798874998.1303132, '', '2e33ed4ad10b5fcc457fa386d7e0fc5e', 1, 'shop', 'tip', '8c9c273172c78b5f5526bf185cbcf7f9de0b865e8ba0382363c1de989990fd16', '331faab90b120a587b4f8fddca5e7cbe', 'e4a786f1724cf6d9bb03997d7eb400ab', NULL, NULL, NULL, NULL, NULL, 1798874998.1303132, '{"id":"b30063e5-9d0b-4397-8557-0e9c033c7dee","version":2,"state":"succeeded","created_at":1798874998.128841,"changed_at":1798874998.1303132,"workflow_id":"2e33ed4ad10b5fcc457fa386d7e0fc5e","workflow":"budget","step":"a","position":1,"upstream":"shop","route":"tip","method":"POST","path":"","key":"8c9c273172c78b5f5526bf185cbcf7f9de0b865e8ba0382363c1de989990fd16","fingerprint":"331faab90b120a587b4f8fddca5e7cbe","arguments":"39fb11f0c5b6a0bae652d316fcf5db04","intent":"e4a786f1724cf6d9bb03997d7eb400ab","held_intent":"e4a786f1724cf6d9bb03997d7eb400ab","target":"90dffad7d8de9e967a2dcb28d1890790","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"b30063e5-9d0b-4397-8557-0e9c033c7dee/1","request_bytes":26,"response_bytes":52,"response_payload":"b30063e5-9d0b-4397-8557-0e9c033c7dee/2","response_status":200,"response_sha256":"76dc35a81294e9c4fdd5a02b27db583810c3f4797005e2fe4b8c32e350b769d3","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.128841,"last_heard":1,"quiet_from":1798874994.082666,"retained_from":1798874998.1303132,"private":"4csCIu1yCQLeX7Y8TJIvD+Z7iI4NGb0cfJjwCK3bFYBWzZOiLiw59WsS/+mPj5tz+CHbK/iwIgKaSe29MLvmqIwYiHxNvennkNfMLOCrZIE/imJC9/R5Q2TJpJzgOHJy1pdt7Q9lMfc7DwWg/eytrq1ha5AGWtouem9Eh03BPkRkmoFoYtXLpOwa446au6z7lDChyOhubNjAEDuJd2kUK7yPq0GkYjsqEzVuAoHcbvo="}');
INSERT INTO public.onceward_operations VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 2, 'succeeded', false, 1798874998.206796, 1798874998.2078025, '', '3c58fe9ef34c4ef1d1674f6699398bdd', 1, 'shop', NULL, '27e205b1cb19ee08aa16b2011a2ca1ba18a5f9c9a542f91600800bf22fb5964c', '0a87f8fbe152d3638fb1d7a042367baf', 'e92225a785f362f95e53791ace91801d', NULL, NULL, NULL, NULL, NULL, 1798874998.2078025, '{"id":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0","version":2,"state":"succeeded","created_at":1798874998.206796,"changed_at":1798874998.2078025,"workflow_id":"3c58fe9ef34c4ef1d1674f6699398bdd","workflow":"pause","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"27e205b1cb19ee08aa16b2011a2ca1ba18a5f9c9a542f91600800bf22fb5964c","fingerprint":"0a87f8fbe152d3638fb1d7a042367baf","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"e92225a785f362f95e53791ace91801d","held_intent":"e92225a785f362f95e53791ace91801d","target":"5d7824764b9c3d467671f87830a4d92e","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0/1","request_bytes":15,"response_bytes":58,"response_payload":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0/2","response_status":200,"response_sha256":"edbd794a709b1ac1e991c67088f0db3f2b8cdb898437e50b8797ac5f40254ece","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.206796,"last_heard":1,"quiet_from":1798874994.1601553,"retained_from":1798874998.2078025,"private":"4csCIh23208kBWWX2LbsBVHoYFy2Vpy9Ti1kE+wAIqEZbkWSdUHk55h1Zl7OQ5JkMkUgyy1ziAiAlpCGJyOA5uovqnoUaBSwSFcv7onQHwH+d4bm9KMGexd3sH3QCj2IPQ=="}');
INSERT INTO public.onceward_operations VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313', 2, 'succeeded', false, 1798874998.133088, 1798874998.136101, '', '502194462bd6231f2f203bce87269c77', 1, 'shop', 'gift', '068df77c9c01e53180fde0f4db44f461ba70df052c776fc22f4f0e574fc160d9', '6016ea133d0996e38665baa3c0368d25', '909fb0f6ccbf2cccab802a6e594a6427', NULL, NULL, NULL, NULL, NULL, 1798874998.136101, '{"id":"d68e3485-be36-4c92-b4c4-fe63664d4313","version":2,"state":"succeeded","created_at":1798874998.133088,"changed_at":1798874998.136101,"workflow_id":"502194462bd6231f2f203bce87269c77","workflow":"budget-over-time","step":"a","position":1,"upstream":"shop","route":"gift","method":"POST","path":"","key":"068df77c9c01e53180fde0f4db44f461ba70df052c776fc22f4f0e574fc160d9","fingerprint":"6016ea133d0996e38665baa3c0368d25","arguments":"c7114b6f61ce67c69ad41512a37e22e5","intent":"909fb0f6ccbf2cccab802a6e594a6427","held_intent":"909fb0f6ccbf2cccab802a6e594a6427","target":"33d44907db5c084e021c09e1404e0f0a","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"d68e3485-be36-4c92-b4c4-fe63664d4313/1","request_bytes":24,"response_bytes":52,"response_payload":"d68e3485-be36-4c92-b4c4-fe63664d4313/2","response_status":200,"response_sha256":"1b045b480e0933f2de30f746b7bdc4a833d8789b401361145fc5064f5be78614","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.133088,"last_heard":1,"quiet_from":1798874994.0884538,"retained_from":1798874998.136101,"private":"4csCIhchkK2tRU0Z/8IYPWkWozACCjSufv2rr9NehAM8/zzKmmM1SD6B2tqm8CB/FnlPV7mhkvTC2os49kvFcpt9LPy8c+glwjE2LVonRTfstsxSim6Cm8I1JlrqNOhBcbRIN8rESD3d1xeBaL8mtO4wLSDa9t6/lZ/GhDgEhtHOybzVFoYbNbpr8HjD9I9XUXkCcM1/MvAaQwX1jPIAOtFq9WDoaRlmx3rOm4W4ODl44i51sOWGj9fNJEiwuLV7l3+YnhJ0WCNzMatE"}');
INSERT INTO public.onceward_operations VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329', 2, 'succeeded', false, 1798874998.138305, 1798874998.1393328, '', '521c4e74da755dd8fda9017132e21f86', 1, 'shop', 'stock', 'b035d033296eeecf374d51a2047fcb451bf831abb3c336d293745e873433f33e', '7870edfd39a6e9f4e3f1ce94d06afc8a', 'cbb5e40116daa8e2d0179c1eec31c1f3', NULL, NULL, NULL, NULL, NULL, 1798874998.1393328, '{"id":"c7baa7f3-8246-4f41-8c0a-6950cf80e329","version":2,"state":"succeeded","created_at":1798874998.138305,"changed_at":1798874998.1393328,"workflow_id":"521c4e74da755dd8fda9017132e21f86","workflow":"order","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"b035d033296eeecf374d51a2047fcb451bf831abb3c336d293745e873433f33e","fingerprint":"7870edfd39a6e9f4e3f1ce94d06afc8a","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"cbb5e40116daa8e2d0179c1eec31c1f3","held_intent":"cbb5e40116daa8e2d0179c1eec31c1f3","target":"3c85bd62674760a80402f80c27fb8d0e","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"c7baa7f3-8246-4f41-8c0a-6950cf80e329/1","request_bytes":15,"response_bytes":58,"response_payload":"c7baa7f3-8246-4f41-8c0a-6950cf80e329/2","response_status":200,"response_sha256":"6c5652479f4ddde64703c3044c25f012f107203d34ef781acb8ab3699feced22","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","sequence":1,"attempts":1,"first_attempt":1,"sent_at":1798874998.138305,"last_heard":1,"quiet_from":1798874994.0916855,"retained_from":1798874998.1393328,"private":"4csCIncfsW6b2d+pBCngIrGbQKhISs/BkMyFHk2oV7hDXis9B3hnLF5eySoAaufNiCQ8qTmjXaR0oD1bLd0N6/pt7QGiN1yi1HIlstjYRrjGUf/TmmpW/uI0EDR1zY0V"}');
INSERT INTO public.onceward_operations VALUES ('6f5249da-987e-4b78-960c-211657d40f7c', 2, 'succeeded', false, 1798874998.141023, 1798874998.142215, '', '521c4e74da755dd8fda9017132e21f86', 2, 'shop', 'parcel', '43ec1eceb6a8ea75770e5dd1a4dbb7bc5491dfbf6ca216d33fe1a25163dd6d7d', '34081626bee0b6e12265d26766fe26bc', '346d576fb63ed49d4e859ff093d5ba6d', NULL, NULL, NULL, NULL, NULL, 1798874998.142215, '{"id":"6f5249da-987e-4b78-960c-211657d40f7c","version":2,"state":"succeeded","created_at":1798874998.141023,"changed_at":1798874998.142215,"workflow_id":"521c4e74da755dd8fda9017132e21f86","workflow":"order","step":"box","position":2,"upstream":"shop","route":"parcel","method":"POST","path":"","key":"43ec1eceb6a8ea75770e5dd1a4dbb7bc5491dfbf6ca216d33fe1a25163dd6d7d","fingerprint":"34081626bee0b6e12265d26766fe26bc","arguments":"81e1a8aec5cd6bbd99203ab110080fdd","intent":"346d576fb63ed49d4e859ff093d5ba6d","held_intent":"346d576fb63ed49d4e859ff093d5ba6d","target":"e1605112e84c9e1a23f937de8b925bf8","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"6f5249da-987e-4b78-960c-211657d40f7c/1","request_bytes":40,"response_bytes":56,"response_payload":"6f5249da-987e-4b78-960c-211657d40f7c/2","response_status":200,"response_sha256":"ccd8cdf39b8defdeb684dc4877a728393f94550c269eee348495bd794010ee97","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/db8ff7aebe9b196361db14fe0fb8e271","sequence":2,"attempts":1,"first_attempt":1,"sent_at":1798874998.141023,"last_heard":1,"quiet_from":1798874994.0945678,"retained_from":1798874998.142215,"private":"4csCItyJu1V2edHAVI3wwRIDqmaIZdw1kO2jiuz7hgfhR5EjUE3FZdDy4YTbEJX4paMWXcmu5STK2BOFtoGFxU6n++3q2aOw0v/0FUib3P6iJ+MjB3AbKcrAfF3pAuqdjac="}');
INSERT INTO public.onceward_operations VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387', 2, 'unknown', true, 1798874998.145825, 1798874998.147179, '', '863d829c999b36f7602786ff6eec5640', 1, 'fragile', NULL, 'da00a264cca958d69d1aa21fbb77dd3b94e4a9b7387254a2bcaba7f250d52614', '1ad5f1a9d0a6846317e9a2fbe1102116', '836087f87547c61843d42b2ac26c6ccf', NULL, NULL, NULL, 'ff4165aa0a4bbee924aafdb583e27a1c', NULL, NULL, '{"id":"df2a20d5-0cca-4d20-88bb-ac424bcf9387","version":2,"state":"unknown","needs_review":true,"created_at":1798874998.145825,"changed_at":1798874998.147179,"workflow_id":"863d829c999b36f7602786ff6eec5640","workflow":"breaker","step":"a","position":1,"upstream":"fragile","route":null,"method":"POST","path":"","key":"da00a264cca958d69d1aa21fbb77dd3b94e4a9b7387254a2bcaba7f250d52614","fingerprint":"1ad5f1a9d0a6846317e9a2fbe1102116","arguments":"932f67226c9ab8bb5a36cfdfbfda8c66","intent":"836087f87547c61843d42b2ac26c6ccf","held_intent":"836087f87547c61843d42b2ac26c6ccf","target":"ff4165aa0a4bbee924aafdb583e27a1c","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"df2a20d5-0cca-4d20-88bb-ac424bcf9387/1","request_bytes":12,"response_bytes":15,"response_payload":"df2a20d5-0cca-4d20-88bb-ac424bcf9387/2","response_status":500,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.145825,"last_heard":1,"quiet_from":1798874994.0995317,"backoff_s":0.28224005934905816,"retry_at":1798874998.429419,"give_up_at":1798961398.147179,"open_target":"ff4165aa0a4bbee924aafdb583e27a1c","private":"4csCInNUivS/uSKvjFMLpjQoB0DOXagYocJgC3YAGai4EKSSFgcLQNItXoM6BkL8ferL4VyrFsVzENKokVjr6TlJujRvoTPS0TbY/qys+/J5JF/QRR/K+tmBTIq+9TYT0CH1fKaVcwPcGwOQEqlrSQJZrIiuLxZOdrYKcoRRWG6ZqiLDmv5bY8xy8CU/Ujg3dbYhvUM="}');
INSERT INTO public.onceward_operations VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4', 2, 'succeeded', false, 1798874998.159846, 1798874998.1612835, '', 'bf61a1dcfe8ef96b6941809b7664d217', 1, 'shop', 'card', 'fe85893652022d049a47672aef5ab6f45387affa25ed55d404c9330cba32030e', 'f11d19f53b6797c0602b0a9f99e5e87a', '713d6f83117f4f489212ae18cd708d97', NULL, NULL, NULL, NULL, NULL, 1798874998.1612835, '{"id":"0f94cb8b-9eb0-4125-808f-f89b511f88d4","version":2,"state":"succeeded","created_at":1798874998.159846,"changed_at":1798874998.1612835,"workflow_id":"bf61a1dcfe8ef96b6941809b7664d217","workflow":"open","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"fe85893652022d049a47672aef5ab6f45387affa25ed55d404c9330cba32030e","fingerprint":"f11d19f53b6797c0602b0a9f99e5e87a","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"713d6f83117f4f489212ae18cd708d97","held_intent":"713d6f83117f4f489212ae18cd708d97","target":"2411e8e8e832194758964502ff1ee038","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"0f94cb8b-9eb0-4125-808f-f89b511f88d4/1","request_bytes":15,"response_bytes":58,"response_payload":"0f94cb8b-9eb0-4125-808f-f89b511f88d4/2","response_status":200,"response_sha256":"3fa87284bcb97e870c5cb831765c750b99fc01e25313ce2ca07ff5b10e6edabf","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798874998.159846,"last_heard":1,"quiet_from":1798874994.1136363,"retained_from":1798874998.1612835,"private":"4csCIpTCz5zYyVVAhN9bKFsOWC8DpsKHE3gIa3lpFpp9HNGczd1nhQymISseV3LxYxZQRz6eG6ficj3Hd0hWo48rrcCTbHrZ4natDq8v3uUR72O/Gl273nQXw3W82Pg="}');
INSERT INTO public.onceward_operations VALUES ('acf6f300-8562-49e5-911f-af6401ec78d6', 1, 'queued', false, 1798874998.16284, 1798874998.16284, '', 'bf61a1dcfe8ef96b6941809b7664d217', 2, 'shop', 'receipt', 'd773b67ee2087739d12b82b8a77b798a998e2617d350dbd696967d41580d3f3f', 'eed031d8582853032c9148431cd60073', '83ebd83268d032b80d653934dc947a23', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"acf6f300-8562-49e5-911f-af6401ec78d6","version":1,"state":"queued","created_at":1798874998.16284,"changed_at":1798874998.16284,"workflow_id":"bf61a1dcfe8ef96b6941809b7664d217","workflow":"open","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"d773b67ee2087739d12b82b8a77b798a998e2617d350dbd696967d41580d3f3f","fingerprint":"eed031d8582853032c9148431cd60073","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"83ebd83268d032b80d653934dc947a23","held_intent":"83ebd83268d032b80d653934dc947a23","target":"2bc726834db64bbbaacae794569afcda","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"acf6f300-8562-49e5-911f-af6401ec78d6/1","request_bytes":17,"delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"held":true,"retry_at":1798874998.16284,"private":"4csCIlgEzavcm2qZcG5kYMi1Dh90RF6ClPa1wRfzFeZ2q2X5z8UQG7Myrzh/eDIXURPECdEptyg2jw=="}');
INSERT INTO public.onceward_operations VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a', 2, 'succeeded', false, 1798874998.164318, 1798874998.165379, '', '994d24b44fd0b01b9f41460054855818', 1, 'shop', 'seat', 'ede42ca5370c0687c866f600578b1ecd26688bee00efecef9314423ec5d0c848', '5a960e5dedca50d15b342764a1111cf1', 'f53113c84ee7e24f1dff1471040edbd2', NULL, NULL, NULL, NULL, NULL, 1798874998.165379, '{"id":"410400cf-dbab-4dab-bba5-2dd113e3924a","version":2,"state":"succeeded","created_at":1798874998.164318,"changed_at":1798874998.165379,"workflow_id":"994d24b44fd0b01b9f41460054855818","workflow":"reservation","step":"aisle","position":1,"upstream":"shop","route":"seat","method":"POST","path":"","key":"ede42ca5370c0687c866f600578b1ecd26688bee00efecef9314423ec5d0c848","fingerprint":"5a960e5dedca50d15b342764a1111cf1","arguments":"5d12e5476f339b61704acb6c93b18241","intent":"f53113c84ee7e24f1dff1471040edbd2","held_intent":"f53113c84ee7e24f1dff1471040edbd2","target":"fda3e287867c10e76854508a65e593e5","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"410400cf-dbab-4dab-bba5-2dd113e3924a/1","request_bytes":16,"response_bytes":60,"response_payload":"410400cf-dbab-4dab-bba5-2dd113e3924a/2","response_status":200,"response_sha256":"b60be9a2dd5d556beb64c6e6787480563fd130a542bd45ede1346f2cd22d1fb0","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/aefa2948bab09da35b9fcfcf82c5dc8f","attempts":1,"first_attempt":1,"sent_at":1798874998.164318,"last_heard":1,"quiet_from":1798874994.1177318,"retained_from":1798874998.165379,"private":"4csCIkZTXkEe6ae5FZ1Kmt12skywNHUz1yCKWmpkh/DDcCZnC87+mMpFkcnEFfVLSGb0bk3Rc+51I1UucKRdRZyagmIBlXabZpIk4XIxC5rbfjSeijq0K9M9AZcmPCx314N/s4N/"}');
INSERT INTO public.onceward_operations VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 2, 'succeeded', false, 1798874998.166739, 1798874998.1676564, '', 'c61e45b81fa31acc14d605d49aea4a50', 1, 'shop', 'stock', '4a38148e5d719532c13a26df57a0e81703b1b7896a0062588fde55543958b3e8', 'ecbd3268e40cc0ea5cacbb194230a74c', '0fded919a198a422c09ce3c790293f3e', NULL, NULL, NULL, NULL, NULL, 1798874998.1676564, '{"id":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff","version":2,"state":"succeeded","created_at":1798874998.166739,"changed_at":1798874998.1676564,"workflow_id":"c61e45b81fa31acc14d605d49aea4a50","workflow":"old-value","step":"blue","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"4a38148e5d719532c13a26df57a0e81703b1b7896a0062588fde55543958b3e8","fingerprint":"ecbd3268e40cc0ea5cacbb194230a74c","arguments":"7ac7e75943be1eb9cc8eb76648c79b3b","intent":"0fded919a198a422c09ce3c790293f3e","held_intent":"0fded919a198a422c09ce3c790293f3e","target":"d554082fcb82989442566b32d4075cff","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff/1","request_bytes":15,"response_bytes":58,"response_payload":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff/2","response_status":200,"response_sha256":"85e58d8b6dc489530cef4e591fdf1cddf5f9aecd705f164124c45104333420f2","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.166739,"last_heard":1,"quiet_from":1798874994.1200092,"retained_from":1798874998.1676564,"private":"4csCIgbImS38UP4d18B+WSsdSD8+2yKXkDoYvOgu69qibQZNrCjveqPUQpBhYZF/WEwP/k7ZJ5rf9oQvsfFAPFcr1YPjVubZWNp6me9jdJ6l+wsMU88xdtNmcD333NBca67YAA=="}');
INSERT INTO public.onceward_operations VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c', 2, 'succeeded', false, 1798874998.169825, 1798874998.1708846, '', 'c61e45b81fa31acc14d605d49aea4a50', 2, 'shop', 'setting', '3ba7b893cc5469335b37a424e9840a9e098b85868249675b9b710ee620436d02', 'dcdfbe213b1ab52532496de4d388f30a', 'e7f8224a599da78e92dcf8e75faa2f06', NULL, NULL, NULL, NULL, NULL, 1798874998.1708846, '{"id":"64541dd0-e970-4b7e-9837-e106cb67074c","version":2,"state":"succeeded","created_at":1798874998.169825,"changed_at":1798874998.1708846,"workflow_id":"c61e45b81fa31acc14d605d49aea4a50","workflow":"old-value","step":"red","position":2,"upstream":"shop","route":"setting","method":"PUT","path":"","key":"3ba7b893cc5469335b37a424e9840a9e098b85868249675b9b710ee620436d02","fingerprint":"dcdfbe213b1ab52532496de4d388f30a","arguments":"4d6efc0bc6ca9d72761ab31eaaf3d7da","intent":"e7f8224a599da78e92dcf8e75faa2f06","held_intent":"e7f8224a599da78e92dcf8e75faa2f06","target":"21f11213c27ed4db998609b14c2f75ea","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":3,"request_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/1","request_bytes":14,"response_bytes":56,"response_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/3","response_status":200,"response_sha256":"3b0fff91183254cb36b0eab398439cfb871ed18f5010f4f907eac579e14e00bb","before_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/2","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/cb15a39507148f4f5184471e5172dffa","attempts":1,"first_attempt":1,"sent_at":1798874998.169825,"last_heard":1,"quiet_from":1798874994.1232374,"retained_from":1798874998.1708846,"private":"4csCIkP2fgUkP06sWniV4hghnbFCNDjpYmTQF7y71yrNaI7+VgDGQh68nTiDYTOoCsYvWkDqsacfx+6HJ4tCaXIGtVqfkMbPifeUXgJpL7fzWkf7VHyl2gWusX5GaQK/HGoIXbxM"}');
INSERT INTO public.onceward_operations VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af', 2, 'succeeded', false, 1798874998.172417, 1798874998.173968, '', '352e723cc9e8cf0bd835040aecf18951', 1, 'shop', 'stock', '2898d13cdabe20c9ce22a2b13054feb345063c053dd3e750365e6042af69e955', '69514a2499fa628c9be650422e2a3484', '70cc3d49e51d1a425a487c450e3386a4', NULL, NULL, NULL, NULL, NULL, 1798874998.173968, '{"id":"a7c692bc-5ef2-484a-bd1d-68c7175d40af","version":2,"state":"succeeded","created_at":1798874998.172417,"changed_at":1798874998.173968,"workflow_id":"352e723cc9e8cf0bd835040aecf18951","workflow":"children","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"2898d13cdabe20c9ce22a2b13054feb345063c053dd3e750365e6042af69e955","fingerprint":"69514a2499fa628c9be650422e2a3484","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"70cc3d49e51d1a425a487c450e3386a4","held_intent":"70cc3d49e51d1a425a487c450e3386a4","target":"3e98e5fb4442dddbe3899c5101e167fc","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"a7c692bc-5ef2-484a-bd1d-68c7175d40af/1","request_bytes":15,"response_bytes":58,"response_payload":"a7c692bc-5ef2-484a-bd1d-68c7175d40af/2","response_status":200,"response_sha256":"f04eb6520f404399df300efadcf9090ddc56cf7f631a202a0d665da6028b045c","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.172417,"last_heard":1,"quiet_from":1798874994.1263208,"retained_from":1798874998.173968,"private":"4csCIpahh9TaHf4OALl98bkvSdvM9llSqeIo+5vjZHunGEpozAIQhT/JIqsa8QOIXeVtf2JcOkzBEc37tfjlCYcMd+3l8IlrTRqqd7P2zVakPTVs98kMsmUZynHPSlhbc4cL"}');
INSERT INTO public.onceward_operations VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 2, 'succeeded', false, 1798874998.176596, 1798874998.178382, '', '3128b76d42a2a4ee910c7eb883e5cdc3', 1, 'shop', 'card', '842195ed62d4c08bc7b53a92225a402891e1632eda6a54096855b80f7931eff5', 'a28c4f2ab0cdd00dc03fefd7d357bd11', 'd290968e4273b0984966aadb6096a645', NULL, NULL, NULL, NULL, NULL, 1798874998.178382, '{"id":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9","version":2,"state":"succeeded","created_at":1798874998.176596,"changed_at":1798874998.178382,"workflow_id":"3128b76d42a2a4ee910c7eb883e5cdc3","workflow":"children/child","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"842195ed62d4c08bc7b53a92225a402891e1632eda6a54096855b80f7931eff5","fingerprint":"a28c4f2ab0cdd00dc03fefd7d357bd11","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"d290968e4273b0984966aadb6096a645","held_intent":"d290968e4273b0984966aadb6096a645","target":"d03b21fa9133e3161810e541eeecc70b","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/1","request_bytes":15,"response_bytes":58,"response_payload":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/2","response_status":200,"response_sha256":"f2d3f88282314cebda08ba7af7c239eae510a0f0e74ecfe74232d2191212ce2a","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798874998.176596,"last_heard":1,"quiet_from":1798874994.1307347,"retained_from":1798874998.178382,"private":"4csCIszUiqHHTAqv23I2NIE+vJaMkeK0EgvMzWg6WndcAkFzLbyDTPtLfzzdg4J0G7CwIWNydRmavlilbs5LT8Fbj7t8h0CKa1yuXeAHuCoziMzmM9AaHnvesn4qmnrCCWvY"}');
INSERT INTO public.onceward_operations VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 2, 'succeeded', false, 1798874998.189907, 1798874998.1979227, '', '352e723cc9e8cf0bd835040aecf18951', 2, 'shop', 'stock', '1ba91369396e54fdf6aa69a302851bf5c9865b27f3578abcf4e86cef4b7acb03', 'a851e8456b61d0184eb6cf5821eef86c', '131f41129e1b8935edc75e9db8d5f5fd', NULL, NULL, NULL, NULL, NULL, 1798874998.1979227, '{"id":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d","version":2,"state":"succeeded","created_at":1798874998.189907,"changed_at":1798874998.1979227,"workflow_id":"352e723cc9e8cf0bd835040aecf18951","workflow":"children","step":"desk","position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"1ba91369396e54fdf6aa69a302851bf5c9865b27f3578abcf4e86cef4b7acb03","fingerprint":"a851e8456b61d0184eb6cf5821eef86c","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"131f41129e1b8935edc75e9db8d5f5fd","held_intent":"131f41129e1b8935edc75e9db8d5f5fd","target":"3e98e5fb4442dddbe3899c5101e167fc","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d/1","request_bytes":15,"response_bytes":58,"response_payload":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d/2","response_status":200,"response_sha256":"66688c2e696ea5a52562072f16dda4430105a585c608f6707a312287fc2bddec","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.189907,"last_heard":1,"quiet_from":1798874994.1502755,"retained_from":1798874998.1979227,"private":"4csCIuUYVaRXslu6CCT76rZ3ShLjE9ztvOwCHN1LNhcjQsu4rPQBAqlSuumlyw5kkf9nAjH0jNOXgUtXkfsWMqPthcEsvde+/9fE7b9oUuSWmKDG0PDxpyEsXsDiwNJs0qgn"}');
INSERT INTO public.onceward_operations VALUES ('11fff428-8f4f-4570-b944-c04a034131f4', 2, 'succeeded', false, 1798874998.203334, 1798874998.2047226, '', 'b59c3901ba658a5b07552ab162237e83', 1, 'shop', 'stock', 'd7c2ae65df4eaba81ac0539415aceca8339944f3026d79c0cfdf55c74a1a5653', '8fa5af9f8912e404f87c82df0ec8a1af', 'a27938ec180fe380285d0a833fb740fd', NULL, NULL, NULL, NULL, NULL, 1798874998.2047226, '{"id":"11fff428-8f4f-4570-b944-c04a034131f4","version":2,"state":"succeeded","created_at":1798874998.203334,"changed_at":1798874998.2047226,"workflow_id":"b59c3901ba658a5b07552ab162237e83","workflow":"restrictions","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"d7c2ae65df4eaba81ac0539415aceca8339944f3026d79c0cfdf55c74a1a5653","fingerprint":"8fa5af9f8912e404f87c82df0ec8a1af","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"a27938ec180fe380285d0a833fb740fd","held_intent":"a27938ec180fe380285d0a833fb740fd","target":"2536bf28ed786ca4e65c9eedcb14c585","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"11fff428-8f4f-4570-b944-c04a034131f4/1","request_bytes":15,"response_bytes":58,"response_payload":"11fff428-8f4f-4570-b944-c04a034131f4/2","response_status":200,"response_sha256":"e14e63c60d6ed20d8aba55c02309bdf812bd682555d257f6a7d1e5ece9b8f68c","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.203334,"last_heard":1,"quiet_from":1798874994.1570754,"retained_from":1798874998.2047226,"private":"4csCIvzeO06ikBnBk8C/mzn5h6+65WNdvVlYskTd3KefVeq2t4CFZ1oKbbFWNbVW7Jurn76Hj5HObVC8BMvtqPOMhpafP9Jtta1v2ZUsjbnoI3QhhraYSdH0U8rJ+OYh8Oq9yLjhbw=="}');
INSERT INTO public.onceward_operations VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512', 2, 'succeeded', false, 1798874998.211869, 1798874998.2130349, '', '02f921c714d752bf7582c0f261f0e39a', 1, 'shop', 'card', '95b307d3e1b69db3ddf1ce32e3bc1e036635a374d0dda55c3fb5280d87f3cfca', '648f8d8cd4137e21d07b67c9858dbc2a', '6dc7e745d7065754a5bd7d9e3fb3501a', NULL, NULL, NULL, NULL, NULL, 1798874998.2130349, '{"id":"eb671347-2bfd-4c52-94e1-d40260a4c512","version":2,"state":"succeeded","created_at":1798874998.211869,"changed_at":1798874998.2130349,"workflow_id":"02f921c714d752bf7582c0f261f0e39a","workflow":"commit-approval","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"95b307d3e1b69db3ddf1ce32e3bc1e036635a374d0dda55c3fb5280d87f3cfca","fingerprint":"648f8d8cd4137e21d07b67c9858dbc2a","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"6dc7e745d7065754a5bd7d9e3fb3501a","held_intent":"6dc7e745d7065754a5bd7d9e3fb3501a","target":"3c69a8aac4d170ffa48e0f47bdc9c3eb","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"eb671347-2bfd-4c52-94e1-d40260a4c512/1","request_bytes":15,"response_bytes":58,"response_payload":"eb671347-2bfd-4c52-94e1-d40260a4c512/2","response_status":200,"response_sha256":"96549a72cf043456468064e32f3082e3114f43a1d3afbf62077e85a5dcf0cbae","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798874998.211869,"last_heard":1,"quiet_from":1798874994.1653876,"retained_from":1798874998.2130349,"private":"4csCIom7vxEDP0RIfKbbgePfUd5P7Ob89dh0LR6NtVjPUfN0ZN8VhqHDkyTzjXYnoVbQtd4Ol4TnDweEOiDiVBU2xoROpHNOmqvulwsQzcKTeyffspXzkuNYs8Z9qmbwVAMCTFq5ujTmrw=="}');
INSERT INTO public.onceward_operations VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13', 3, 'succeeded', false, 1798874998.226926, 1798874998.232986, '', 'df799a5de6a022ff40a1f000c94becbd', 3, 'shop', 'capture', 'a4683345e2a2f3ee985abc958a4fea457cd0b34c720a395b04d6e42e46d76acd', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.232986, '{"id":"255d9e96-1423-48e7-beae-8ad43d897f13","version":3,"state":"succeeded","created_at":1798874998.226926,"changed_at":1798874998.232986,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":null,"position":3,"upstream":"shop","route":"capture","method":"POST","path":"","key":"a4683345e2a2f3ee985abc958a4fea457cd0b34c720a395b04d6e42e46d76acd","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"d2736b6a6a763fd1f494c1ee0e70c49a","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"255d9e96-1423-48e7-beae-8ad43d897f13/1","response_bytes":57,"response_payload":"255d9e96-1423-48e7-beae-8ad43d897f13/2","response_status":200,"response_sha256":"f36fd85086016cf53481a3b1e9f53d42c68a22c691d90f4edf8b4f75a0d15585","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4","attempts":1,"first_attempt":1,"sent_at":1798874998.22958,"last_heard":1,"quiet_from":1798874994.1853387,"retry_at":1798874998.226926,"retained_from":1798874998.232986,"private":"4csCIsDfzFwf4uIqrjffU2bTyzalMbrGFGi8WoXw5YVty5B249NV0MDz8v6lFpfyV3Zt98m5T2tIQ1fUPcSnfamS9yIV7CrOhe6wWratHVTjBxs3scSkakEqlxFwAhmDL8oGonnrnlXexm7WiPgw5CBNmw=="}');
INSERT INTO public.onceward_operations VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac', 3, 'succeeded', false, 1798874998.246983, 1798874998.251842, '', '9f23994b2e8f52215f646cd427004b06', 2, 'shop', 'release', '20e31c3ed708e806e6a4e74ba50d163e261a88e76dc742f1b6af428cbd9027a9', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.251842, '{"id":"24b4b051-1fad-4ecf-b9fe-97249a4297ac","version":3,"state":"succeeded","created_at":1798874998.246983,"changed_at":1798874998.251842,"workflow_id":"9f23994b2e8f52215f646cd427004b06","workflow":"compensated","step":null,"position":2,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"20e31c3ed708e806e6a4e74ba50d163e261a88e76dc742f1b6af428cbd9027a9","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"16f57df9dc6bdbdaa3e81d22ac87e235","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"24b4b051-1fad-4ecf-b9fe-97249a4297ac/1","response_bytes":56,"response_payload":"24b4b051-1fad-4ecf-b9fe-97249a4297ac/2","response_status":200,"response_sha256":"fa0cb3c20099a5209bd802b185578f0059900603b0112fbda7575be56a99fbc5","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"b862e171-52e3-4ad8-8e9a-71159fda072b","attempts":1,"first_attempt":1,"sent_at":1798874998.248959,"last_heard":1,"quiet_from":1798874994.2041948,"retry_at":1798874998.246983,"retained_from":1798874998.251842,"private":"4csCIqxhhweHa/fJddaz6gpLTlTKRu8m392ir6UYXjK1Gqj/a3vr8576oo7K/+/4dlC9laQCG3ScxPjBqRskyCAJ0z0/6wuvnoy5yVi+XFgE60KsAHAeE3GOVMbOZMDYuUcrGxJUb0uY5hHnIw=="}');
INSERT INTO public.onceward_operations VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 3, 'succeeded', false, 1798874998.218654, 1798874998.2197928, '', 'df799a5de6a022ff40a1f000c94becbd', 1, 'shop', 'card', '5cc98c2e9145d75f8e0326d5075690e15216f310b00ed424c46738f037be0e68', '714845dca1ab68f1a438fb9457075bb7', '2f718605289e5e47dbc6cee2bda233ea', NULL, NULL, NULL, NULL, NULL, 1798874998.2197928, '{"id":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4","version":3,"state":"succeeded","created_at":1798874998.218654,"changed_at":1798874998.2197928,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"5cc98c2e9145d75f8e0326d5075690e15216f310b00ed424c46738f037be0e68","fingerprint":"714845dca1ab68f1a438fb9457075bb7","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"2f718605289e5e47dbc6cee2bda233ea","held_intent":"2f718605289e5e47dbc6cee2bda233ea","target":"80d9ce71ec41ecdcf34bb748f84346fd","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/1","request_bytes":15,"response_bytes":58,"response_payload":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/2","response_status":200,"response_sha256":"58114d4b32003e95659539f68e4790a57f5f73a3f4c9845b6988c84e10e2bdc3","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"255d9e96-1423-48e7-beae-8ad43d897f13","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874998.218654,"last_heard":1,"quiet_from":1798874994.1721456,"retained_from":1798874998.2197928,"private":"4csCIvJtl2Z442Ql6mxvcoPFxq4irNHNVIHigtAN+1Kj+q+NJHeG5gZGQdv3gAPAzBITYsyvwAQFhrELouOU1eKs5py06R2HZhGWVD3ciO3cniZdQgFNYMyp5AXNipbDIECpiw=="}');
INSERT INTO public.onceward_operations VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc', 2, 'succeeded', false, 1798874998.277845, 1798874998.2796721, '', '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1, 'shop', NULL, '04134ae010f741334619edb4f8203d57b21d7ae69356bb93a1c6a7a295869db9', '4929af3df6fd541575523dc61dfcdf71', '0af9c394c00b58a24b950dc544d973d5', NULL, NULL, NULL, NULL, NULL, 1798874998.2796721, '{"id":"58a6ad01-3692-4b09-8264-75b11adbd3bc","version":2,"state":"succeeded","created_at":1798874998.277845,"changed_at":1798874998.2796721,"workflow_id":"652f02bb6d2fdc38f8fa9adfd40fc1c6","workflow":"webhook","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"04134ae010f741334619edb4f8203d57b21d7ae69356bb93a1c6a7a295869db9","fingerprint":"4929af3df6fd541575523dc61dfcdf71","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"0af9c394c00b58a24b950dc544d973d5","held_intent":"0af9c394c00b58a24b950dc544d973d5","target":"e0ffa3b816aed121744fcef1852f5ff9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"58a6ad01-3692-4b09-8264-75b11adbd3bc/1","request_bytes":15,"response_bytes":58,"response_payload":"58a6ad01-3692-4b09-8264-75b11adbd3bc/2","response_status":200,"response_sha256":"81eee015e0fd4ac2f012bd4f670ec6fd60cae7c904373f681c09eb0933b0a8f3","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.277845,"last_heard":1,"quiet_from":1798874994.232025,"retained_from":1798874998.2796721,"private":"4csCIjvpPDKKyNQqvlPZyt8nXO5JgNFhtRa3YDmjS72Ep2J9CRDWi+NAJW/xmtOOFIokGcP2elDjhEasi1ox3L5H65Qmgy4V9LFcDkXR3j37J4Z/24y+hlWrZn8L+uSeEOYJ"}');
INSERT INTO public.onceward_operations VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3', 5, 'succeeded', false, 1798874998.221352, 1798874998.236896, '', 'df799a5de6a022ff40a1f000c94becbd', 2, 'shop', 'receipt', '0187fc9a46675fe518ce3fa9ce51938c0d7df5dbc38301313011a0881ad65fae', '7c3506b0a2bce0a624779bc08cacb885', 'ae3ed7a11e7827c41fa01f447bbe857f', NULL, NULL, NULL, NULL, NULL, 1798874998.236896, '{"id":"ad8b5569-464f-43d4-b69f-049f5d6551c3","version":5,"state":"succeeded","created_at":1798874998.221352,"changed_at":1798874998.236896,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"0187fc9a46675fe518ce3fa9ce51938c0d7df5dbc38301313011a0881ad65fae","fingerprint":"7c3506b0a2bce0a624779bc08cacb885","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"ae3ed7a11e7827c41fa01f447bbe857f","held_intent":"ae3ed7a11e7827c41fa01f447bbe857f","target":"c476a43f620b24cc29fcf89ae745b3ce","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"ad8b5569-464f-43d4-b69f-049f5d6551c3/1","request_bytes":17,"response_bytes":62,"response_payload":"ad8b5569-464f-43d4-b69f-049f5d6551c3/2","response_status":200,"response_sha256":"1159e1ee5e9212b8155f1b6f2d63481c872aac5440c586cd6a4d910a2690ff7c","delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.235383,"last_heard":1,"quiet_from":1798874994.1892488,"retry_at":1798874998.233974,"retained_from":1798874998.236896,"private":"4csCIn/e0byP+FXeqodTSi+tNHnzkxugRLNhExxmEYC8gSdzGpFD+ikjBc/Yh5nRUIWPMg24RvM+MTgHEZREDvTWHpR8hxj2x+G3ur1nKQJolSD4nnV2oVhHqd8rXU+MKz8NVuvCyQ=="}');
INSERT INTO public.onceward_operations VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b', 4, 'undone', false, 1798874998.242675, 1798874998.251842, '', '9f23994b2e8f52215f646cd427004b06', 1, 'shop', 'stock', '4ca5da1b8a536dc97416d0b87425d6d704ad8f2b9b4d736b27d44f0cf5ffe8f1', '79161a2ea70087ab24b2a438d867db2c', NULL, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', NULL, NULL, NULL, NULL, 1798874998.251842, '{"id":"b862e171-52e3-4ad8-8e9a-71159fda072b","version":4,"state":"undone","created_at":1798874998.242675,"changed_at":1798874998.251842,"workflow_id":"9f23994b2e8f52215f646cd427004b06","workflow":"compensated","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"4ca5da1b8a536dc97416d0b87425d6d704ad8f2b9b4d736b27d44f0cf5ffe8f1","fingerprint":"79161a2ea70087ab24b2a438d867db2c","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8ca2b8ce0bede5ad043487904ad7c504","target":"a3a6873efd78bd72c1523203be30075d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"b862e171-52e3-4ad8-8e9a-71159fda072b/1","request_bytes":15,"response_bytes":58,"response_payload":"b862e171-52e3-4ad8-8e9a-71159fda072b/2","response_status":200,"response_sha256":"9e0ffd257fe14b6c5b842bd9e36fb1e8a4b8f576339c28238b95ce03b2a65d12","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"24b4b051-1fad-4ecf-b9fe-97249a4297ac","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874998.242675,"last_heard":1,"quiet_from":1798874994.1962132,"retained_from":1798874998.251842,"private":"4csCIl5saD/aM0tNPunmiDPzTJvemmQ6x0TgVC87XDhU7Hd83d4eVh+PV8uRTVM7tZ5T/RRLBrqjqbT83TYExBNZK71XXHkCjPsLT+/oYcM3d1J5fDDwFpioaYRKinTuhr91SFAz7XiLVqydvhpANXT6WH97lIHPu0hwkJL9FGHtUKw/"}');
INSERT INTO public.onceward_operations VALUES ('4a70337e-05c8-4586-934b-00b75437b12d', 3, 'succeeded', false, 1798874998.255891, 1798874998.257289, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 1, 'shop', 'card', '4184f9888a6e44596bcf77395465ac86ed7e579da1cffa9d36c0ecb9e663b4c7', 'f5feabecbcea23cf9d697a59bffef495', 'e45c72e28918c3e6698defc4c1073c49', NULL, NULL, NULL, NULL, NULL, 1798874998.257289, '{"id":"4a70337e-05c8-4586-934b-00b75437b12d","version":3,"state":"succeeded","created_at":1798874998.255891,"changed_at":1798874998.257289,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"4184f9888a6e44596bcf77395465ac86ed7e579da1cffa9d36c0ecb9e663b4c7","fingerprint":"f5feabecbcea23cf9d697a59bffef495","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"e45c72e28918c3e6698defc4c1073c49","held_intent":"e45c72e28918c3e6698defc4c1073c49","target":"de0e7340821be04c56cf67930b94ff43","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"4a70337e-05c8-4586-934b-00b75437b12d/1","request_bytes":15,"response_bytes":58,"response_payload":"4a70337e-05c8-4586-934b-00b75437b12d/2","response_status":200,"response_sha256":"2c0f61f17ce216e68124c09960d07e75e7996e96afca38746ee349a20b96b1f4","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"8a9dcf68-982a-479e-a357-8873f8ba7db3","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874998.255891,"last_heard":1,"quiet_from":1798874994.2096417,"retained_from":1798874998.257289,"private":"4csCIpGxatj5UX1s9pyfbM+v9c3mmBbXtPm1Rk/C8BInDq3syiyXPKsfD3w0iAO0328CZL95gq+359i6x2o35X3LZhWz37Yqul4XriaP+qPYJdeaFerUzCqYLJ7XkMGYhJz7kg4PZKc="}');
INSERT INTO public.onceward_operations VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3', 3, 'succeeded', false, 1798874998.260703, 1798874998.264676, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 3, 'shop', 'capture', '9967a3740dcf00cc2f7e6ea840a1efb9a5c86301738eaa4f97cb20a722e5f0e2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.264676, '{"id":"8a9dcf68-982a-479e-a357-8873f8ba7db3","version":3,"state":"succeeded","created_at":1798874998.260703,"changed_at":1798874998.264676,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":null,"position":3,"upstream":"shop","route":"capture","method":"POST","path":"","key":"9967a3740dcf00cc2f7e6ea840a1efb9a5c86301738eaa4f97cb20a722e5f0e2","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"18413a882b75d9697629c757f22e691a","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"8a9dcf68-982a-479e-a357-8873f8ba7db3/1","response_bytes":57,"response_payload":"8a9dcf68-982a-479e-a357-8873f8ba7db3/2","response_status":200,"response_sha256":"d31b4fec8dc09bc0f18f664280ceea0595b97d5a4ab1f4d5955ceae205e47a63","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"4a70337e-05c8-4586-934b-00b75437b12d","attempts":1,"first_attempt":1,"sent_at":1798874998.262659,"last_heard":1,"quiet_from":1798874994.2170289,"retry_at":1798874998.260703,"retained_from":1798874998.264676,"private":"4csCIo+WYKlYoKkXjujAJjXkDDqjgESIXJQRazmWQT28AlmH1r2jN8yjRu9J6A6YeU5GZP6/ypLiCfa1QKbVqQtu8qaSNrgWJ0e+nNG4oeBqzlp27R4aNbreWZpN3d1nEoyzu4nSoyttzXrPxPb3op3prpYBbjg="}');
INSERT INTO public.onceward_operations VALUES ('f71a953b-2c49-4285-aeb9-0b3f4ab5045f', 3, 'succeeded', false, 1798874998.269713, 1798874998.27463, '', '6e33da6ea976ececd3a8d3144193685c', 0, 'notify:b527f68076f9', NULL, '6e33da6ea976ececd3a8d3144193685c5daf4a0521c8fb94cbf2aed84796d957', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.27463, '{"id":"f71a953b-2c49-4285-aeb9-0b3f4ab5045f","version":3,"state":"succeeded","created_at":1798874998.269713,"changed_at":1798874998.27463,"workflow_id":"6e33da6ea976ececd3a8d3144193685c","workflow":null,"step":"workflow.failed","upstream":"notify:b527f68076f9","route":null,"method":"POST","path":"","key":"6e33da6ea976ececd3a8d3144193685c5daf4a0521c8fb94cbf2aed84796d957","payloads":2,"request_payload":"f71a953b-2c49-4285-aeb9-0b3f4ab5045f/1","request_bytes":481,"response_bytes":80,"response_payload":"f71a953b-2c49-4285-aeb9-0b3f4ab5045f/2","response_status":200,"response_sha256":"3811911df82ba105e6756d64f24df62b301d42cf483f5cb53d450b9bed2a1ff5","delayed":true,"timeout_s":15.0,"give_up_after_s":86400.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798874998.271175,"last_heard":1,"quiet_from":1798874994.2269828,"retry_at":1798874998.269713,"retained_from":1798874998.27463,"private":"4csCIrt8ahVYjbTu4bjiXxh1XfleQJ1BPqbcWQuJsJou+ugTTDBRvmNfbhnG5ov9QmOu3TgB5u1su1uqm7ZDtFa/V5BWBjoJTseJO2yW8hW3cLl5dQ=="}');
INSERT INTO public.onceward_operations VALUES ('cb0d2e8f-e436-4b38-884b-38fde65d92c1', 3, 'succeeded', false, 1798874998.281529, 1798874998.28594, '', 'd9f64ca2dce08fd207c41180ed12fb35', 0, 'notify:b527f68076f9', NULL, 'd9f64ca2dce08fd207c41180ed12fb35d76d3afe974e4a3cb572e425c4a734b7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.28594, '{"id":"cb0d2e8f-e436-4b38-884b-38fde65d92c1","version":3,"state":"succeeded","created_at":1798874998.281529,"changed_at":1798874998.28594,"workflow_id":"d9f64ca2dce08fd207c41180ed12fb35","workflow":null,"step":"workflow.failed","upstream":"notify:b527f68076f9","route":null,"method":"POST","path":"","key":"d9f64ca2dce08fd207c41180ed12fb35d76d3afe974e4a3cb572e425c4a734b7","payloads":2,"request_payload":"cb0d2e8f-e436-4b38-884b-38fde65d92c1/1","request_bytes":443,"response_bytes":80,"response_payload":"cb0d2e8f-e436-4b38-884b-38fde65d92c1/2","response_status":200,"response_sha256":"afd726626eefef5b15fd611a487db83f9b54db64ef6bca4b547c2edc5f46060f","delayed":true,"timeout_s":15.0,"give_up_after_s":86400.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798874998.283307,"last_heard":1,"quiet_from":1798874994.2382927,"retry_at":1798874998.281529,"retained_from":1798874998.28594,"private":"4csCIvHmw48Eifru+sB/3r1rSlEcz6hfEL53oKJwWHnH7U7FIVT6xoXYRLh/CdXs75y1TuWovl8oq/Fqxwu1UPPJomgMqQJtle47oJ1SgZkNNpzxww=="}');
INSERT INTO public.onceward_operations VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5', 2, 'succeeded', false, 1798874998.287151, 1798874998.288651, 'agent', '2c9045390551abab8d093821bdbc907b', 1, 'shop', 'stock', 'dd3e4bd1c7e8bf0ba8336e018bdbc4e72604a49429203bf4fac99e331c054af6', '22f7237f0f3ab8523db28272cfe1c0f9', 'a80943441b88eae77f1446b2bb78c041', NULL, NULL, NULL, NULL, NULL, 1798874998.288651, '{"id":"894b59df-b332-480c-9b1c-660890eaa4d5","version":2,"state":"succeeded","created_at":1798874998.287151,"changed_at":1798874998.288651,"caller":"agent","workflow_id":"2c9045390551abab8d093821bdbc907b","workflow":"named-caller","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"dd3e4bd1c7e8bf0ba8336e018bdbc4e72604a49429203bf4fac99e331c054af6","fingerprint":"22f7237f0f3ab8523db28272cfe1c0f9","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"a80943441b88eae77f1446b2bb78c041","held_intent":"a80943441b88eae77f1446b2bb78c041","target":"9782824062e8964ac24906590b25d12f","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"894b59df-b332-480c-9b1c-660890eaa4d5/1","request_bytes":15,"response_bytes":58,"response_payload":"894b59df-b332-480c-9b1c-660890eaa4d5/2","response_status":200,"response_sha256":"dd598715f89ad68614b1c9b89b25cdd559fa1856428624501f3d92f34cf69a63","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874998.287151,"last_heard":1,"quiet_from":1798874994.2410038,"retained_from":1798874998.288651,"private":"4csCIgtSrKQEZZOEvC0EUvVCJ7uFH3158ic4/RRSW4ZFPN3WRm40SOkvA/a352FqSV6tZI+NYFDrx1rjpqsbYAfosNCzuf56xb/hzw7oQkXU7/cldg2i4xXLcjM5ve49nPLBHxI81g=="}');
INSERT INTO public.onceward_operations VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09', 5, 'failed', false, 1798874998.258782, 1798874998.267691, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 2, 'shop', 'receipt', '21900a842678016f6451a259632bf4d21cd6bf573461fbe76117e732bda72c51', '50e6468c2aa809353a1ae876f904f41e', NULL, NULL, NULL, NULL, NULL, NULL, 1798874998.267691, '{"id":"b9799abb-177f-4706-a56d-8cb081bdfd09","version":5,"state":"failed","created_at":1798874998.258782,"changed_at":1798874998.267691,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"21900a842678016f6451a259632bf4d21cd6bf573461fbe76117e732bda72c51","fingerprint":"50e6468c2aa809353a1ae876f904f41e","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"eac21e6e5440437b377f7c7281c1a5a5","target":"4ad63175853703e4c70a730ce213c3bc","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"b9799abb-177f-4706-a56d-8cb081bdfd09/1","request_bytes":17,"response_bytes":15,"response_payload":"b9799abb-177f-4706-a56d-8cb081bdfd09/2","response_status":422,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798874998.266389,"last_heard":1,"quiet_from":1798874994.2200437,"retry_at":1798874998.265586,"retained_from":1798874998.267691,"private":"4csCIqenQiaulWbAKAvSB5afSOagDJMMaWcbbtUvEu0q2a96ZeOXK1JLL6pF6DO0H0/CJQA0L+Rr4HpOiqwxQT9+m7UIr5JlTtpiJDPjUxxNSFHP9JK9ejoGuzt48qoHLUOSU+dFOgYjwTY="}');
INSERT INTO public.onceward_operations VALUES ('33553d15-390c-4205-b625-0c1cabf5a915', 1, 'in_flight', false, 1798874999.145191, 1798874999.145191, '', '43fd8f93240b658f9f3ecc26b817cd41', 1, 'shop', 'keyed', '3642278d33f9f3c0c87770a7b23fc55d0480e1d9e84fb66b9b0c3a39e3773bc9', '24471547b5bed616233ce882ce7d2d09', '70e17f1ac31333fe52d0651f86a74df1', NULL, '34d375f3e7057134', 44, '7af7f923c08a7c41261e22797f09a0a1', NULL, NULL, '{"id":"33553d15-390c-4205-b625-0c1cabf5a915","version":1,"state":"in_flight","created_at":1798874999.145191,"changed_at":1798874999.145191,"workflow_id":"43fd8f93240b658f9f3ecc26b817cd41","workflow":"provider-key","step":"lamp","position":1,"upstream":"shop","route":"keyed","method":"POST","path":"","key":"3642278d33f9f3c0c87770a7b23fc55d0480e1d9e84fb66b9b0c3a39e3773bc9","fingerprint":"24471547b5bed616233ce882ce7d2d09","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"70e17f1ac31333fe52d0651f86a74df1","held_intent":"70e17f1ac31333fe52d0651f86a74df1","target":"7af7f923c08a7c41261e22797f09a0a1","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"33553d15-390c-4205-b625-0c1cabf5a915/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798874999.145191,"attempt_ends_at":1798875594.0511167,"provider_key_expires_at":2114234999.145191,"owner":"34d375f3e7057134","claim":44,"open_target":"7af7f923c08a7c41261e22797f09a0a1","private":"4csCIr4k9hBdYS7Gr4G85WY1agxOCFdYsGEGNrufN/wkltTC4oQQmh9yIJQk37pQdpMdDeuQEKHPL0sQ5s/JkOVdGLnzsRxRz3En02OYLn9Dhbgupa2Xk2iZOzBMJNaIcfcYXKz2Sall64d9jZQVTB/aPK6FKBu/52U3skclBGy8y+JLMtOxDDm9g0umXlgFeAiACAHL2VhV4Q=="}');
INSERT INTO public.onceward_operations VALUES ('d14bf289-4af3-4f5e-8639-43d30ba6d9fc', 1, 'in_flight', false, 1798874999.14931, 1798874999.14931, '', '6e3864b731d0ebfb475e2bfe65ee98b7', 1, 'shop', 'probed', '0350c7f3613c3d4674bc0636ec06e6879771754298b323f4ef7de02f1cccc395', 'c2b40d9db00c793f8ab054b7d4b2199d', '5876497f6e84499ee45cbcfce3e7cbf2', NULL, '34d375f3e7057134', 48, '5263726c82b5e21330741d478d993c96', NULL, NULL, '{"id":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc","version":1,"state":"in_flight","created_at":1798874999.14931,"changed_at":1798874999.14931,"workflow_id":"6e3864b731d0ebfb475e2bfe65ee98b7","workflow":"probe-finds","step":"lamp","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"0350c7f3613c3d4674bc0636ec06e6879771754298b323f4ef7de02f1cccc395","fingerprint":"c2b40d9db00c793f8ab054b7d4b2199d","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"5876497f6e84499ee45cbcfce3e7cbf2","held_intent":"5876497f6e84499ee45cbcfce3e7cbf2","target":"5263726c82b5e21330741d478d993c96","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798874999.14931,"attempt_ends_at":1798875594.0552359,"owner":"34d375f3e7057134","claim":48,"open_target":"5263726c82b5e21330741d478d993c96","private":"4csCIsATbHAIz3LvalTJ5G/UNsrs9e4BAlczKeFuIq4kRQ/Whnf/puYIaSimjUNCOMvzEVKm7KQRyWbMvCN58Y9RTLZdyjI17T+HxCPFpIk4PdHV0nnR8WtskiYKmeLXdRjdr9+V1qiVvAb6Li3E00nbnFbaSJcVBY6y+e6bi2Go5xJjG6zv0uH/MPPNcxjhz7/aieUnY+5uOA=="}');
INSERT INTO public.onceward_operations VALUES ('59da4a96-51e0-4a0b-950e-3e525f4e945f', 1, 'in_flight', false, 1798874999.14931, 1798874999.14931, '', '776d80748e2f85956d949d04f032c030', 1, 'shop', 'briefly_keyed', 'e4f63f6e453021e66162c4a8dd4fcd8537435ac7b9e2c44cb5c91dfcc161aee2', 'b3c7fceaca7c683caf901657043ab3bc', '6498ee051174e6b0ef79a200b5a43fde', NULL, '34d375f3e7057134', 46, 'd4c8948a7a4ec7af7a848075f87b36ef', NULL, NULL, '{"id":"59da4a96-51e0-4a0b-950e-3e525f4e945f","version":1,"state":"in_flight","created_at":1798874999.14931,"changed_at":1798874999.14931,"workflow_id":"776d80748e2f85956d949d04f032c030","workflow":"lapsed-provider-key","step":"lamp","position":1,"upstream":"shop","route":"briefly_keyed","method":"POST","path":"","key":"e4f63f6e453021e66162c4a8dd4fcd8537435ac7b9e2c44cb5c91dfcc161aee2","fingerprint":"b3c7fceaca7c683caf901657043ab3bc","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"6498ee051174e6b0ef79a200b5a43fde","held_intent":"6498ee051174e6b0ef79a200b5a43fde","target":"d4c8948a7a4ec7af7a848075f87b36ef","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"59da4a96-51e0-4a0b-950e-3e525f4e945f/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":601.0},"attempts":1,"first_attempt":1,"sent_at":1798874999.14931,"attempt_ends_at":1798875594.0552359,"provider_key_expires_at":1798875600.14931,"owner":"34d375f3e7057134","claim":46,"open_target":"d4c8948a7a4ec7af7a848075f87b36ef","private":"4csCIvuVuTvXcoCRrKqsEUAWkLpKNf0oeYrDgqt94EvUrTKSAN/5Cj6a1KIMu3tk8oQHYiwYiOH9kDYmmkabwaU3tpjaRfbqgh6w7qWh"}');
INSERT INTO public.onceward_operations VALUES ('85b37e1b-8a6a-4dfc-8d54-156353bd9e12', 1, 'in_flight', false, 1798874999.14931, 1798874999.14931, '', '43fd8f93240b658f9f3ecc26b817cd41', 2, 'shop', 'keyed_in_body', '718bda0fb5a1f0c12e3facc038ac3c6f53585e29a41cc09f9caaeafd797cf68f', '4c83c9f37e0bb5a8620b2cd83c90976b', '97c809262a9ddc496fbdcc203be8c233', NULL, '34d375f3e7057134', 45, '09da79c49269baec53b9f2236d8ba876', NULL, NULL, '{"id":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12","version":1,"state":"in_flight","created_at":1798874999.14931,"changed_at":1798874999.14931,"workflow_id":"43fd8f93240b658f9f3ecc26b817cd41","workflow":"provider-key","step":"desk","position":2,"upstream":"shop","route":"keyed_in_body","method":"POST","path":"","key":"718bda0fb5a1f0c12e3facc038ac3c6f53585e29a41cc09f9caaeafd797cf68f","fingerprint":"4c83c9f37e0bb5a8620b2cd83c90976b","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"97c809262a9ddc496fbdcc203be8c233","held_intent":"97c809262a9ddc496fbdcc203be8c233","target":"09da79c49269baec53b9f2236d8ba876","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":null,"field":"key","ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798874999.14931,"attempt_ends_at":1798875594.0552359,"provider_key_expires_at":2114234999.14931,"owner":"34d375f3e7057134","claim":45,"open_target":"09da79c49269baec53b9f2236d8ba876","private":"4csCIo+ykHr7D1v2E1LYD82HDDQOm0NYvOtQ5OQC23YW3jK1TKBnCDs8EHCApVomSxJWhqKRs5Z1UF3lHmPRJAaQL0g3MIU="}');
INSERT INTO public.onceward_operations VALUES ('976fca7d-1994-403e-8ec2-d11f5dd3152a', 3, 'in_flight', false, 1798874999.156954, 1798874999.160447, '', '7a2734851e3ee092462114d0a90aa000', 1, 'shop', 'mail', '408c80e48380c21085483fa95c2ee563906b93f1648070f1ab3f03f03cb6bf5d', '88abb0673e9102cea297b6a9eb70ff86', '7674d203fe008a86b207f7e387af5b1b', NULL, '34d375f3e7057134', 51, '64dba5663e0d0e34e69cbad1238a8a44', NULL, NULL, '{"id":"976fca7d-1994-403e-8ec2-d11f5dd3152a","version":3,"state":"in_flight","created_at":1798874999.156954,"changed_at":1798874999.160447,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"a","position":1,"upstream":"shop","route":"mail","method":"POST","path":"","key":"408c80e48380c21085483fa95c2ee563906b93f1648070f1ab3f03f03cb6bf5d","fingerprint":"88abb0673e9102cea297b6a9eb70ff86","arguments":"932f67226c9ab8bb5a36cfdfbfda8c66","intent":"7674d203fe008a86b207f7e387af5b1b","held_intent":"7674d203fe008a86b207f7e387af5b1b","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"976fca7d-1994-403e-8ec2-d11f5dd3152a/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798874999.160447,"attempt_ends_at":1798875594.0663726,"owner":"34d375f3e7057134","claim":51,"retry_at":1798874999.156954,"behind":"9a835b32-6f88-4ccf-a8a5-22653088a039","open_target":"64dba5663e0d0e34e69cbad1238a8a44","private":"4csCIt2BjNYEAz2eu+CepYec6aKMSgGw8cYMmX0MNm75No1sxVkagMo0fu6JDLr+X8wHRH0XrA=="}');
INSERT INTO public.onceward_operations VALUES ('9a835b32-6f88-4ccf-a8a5-22653088a039', 2, 'queued', false, 1798874999.162645, 1798874999.162645, '', '7a2734851e3ee092462114d0a90aa000', 2, 'shop', 'mail', '4f2cb83b94679275c57a89e90e3515e03fafb1d75b70ae14f7269c04ab585e5c', '42eba9ca39df95f3398e6db7d7db4fa6', '7ed15ee1683d95b084e16022bda4bf54', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"9a835b32-6f88-4ccf-a8a5-22653088a039","version":2,"state":"queued","created_at":1798874999.162645,"changed_at":1798874999.162645,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"b","position":2,"upstream":"shop","route":"mail","method":"POST","path":"","key":"4f2cb83b94679275c57a89e90e3515e03fafb1d75b70ae14f7269c04ab585e5c","fingerprint":"42eba9ca39df95f3398e6db7d7db4fa6","arguments":"4ce1cfbf6378ed56282f0fbcedcc64f2","intent":"7ed15ee1683d95b084e16022bda4bf54","held_intent":"7ed15ee1683d95b084e16022bda4bf54","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"9a835b32-6f88-4ccf-a8a5-22653088a039/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"retry_at":1798874999.162645,"ahead":"976fca7d-1994-403e-8ec2-d11f5dd3152a","behind":"77de7836-7716-45f9-a808-963e2aedf7b9","private":"4csCIrqAnen2MTsSBo0glnhe/lPjdHeIkbOVy1ADVPJL6r6N/5heR3Oy8HeDoDxjhMJETtVMog=="}');
INSERT INTO public.onceward_operations VALUES ('77de7836-7716-45f9-a808-963e2aedf7b9', 1, 'queued', false, 1798874999.164544, 1798874999.164544, '', '7a2734851e3ee092462114d0a90aa000', 3, 'shop', 'mail', 'cac383b9f82b01d0eb5b244fe347c7c1c65d5e2ffdaffab7263886a9e6483a2f', 'a1291c85cd8ec5959635da5988e3150f', '326be9f86a871dfedd11eb9d985562be', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"77de7836-7716-45f9-a808-963e2aedf7b9","version":1,"state":"queued","created_at":1798874999.164544,"changed_at":1798874999.164544,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"c","position":3,"upstream":"shop","route":"mail","method":"POST","path":"","key":"cac383b9f82b01d0eb5b244fe347c7c1c65d5e2ffdaffab7263886a9e6483a2f","fingerprint":"a1291c85cd8ec5959635da5988e3150f","arguments":"84bda26e5a169651ada879c4e648d068","intent":"326be9f86a871dfedd11eb9d985562be","held_intent":"326be9f86a871dfedd11eb9d985562be","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"77de7836-7716-45f9-a808-963e2aedf7b9/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"retry_at":1798874999.164544,"ahead":"9a835b32-6f88-4ccf-a8a5-22653088a039","private":"4csCIviPb3shcKeCGHKHk5+uZZey/Z1yzjLVKrPnAP4Oi+hjK1SqJxGlIR3JTk+XHgsWluM32w=="}');
INSERT INTO public.onceward_operations VALUES ('3869d8c4-e1c5-4fe9-9bac-36e553eddceb', 1, 'queued', false, 1798874999.171701, 1798874999.171701, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 3, 'shop', 'receipt', '295d112b058d7b472235f1ad27c63cc039a5ad6069a6cd537c8ad19ea9d26e28', '57d0ba83edded53d385104b3b635e71e', '93e633407430ffe7090ef4211b8e01f2', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb","version":1,"state":"queued","created_at":1798874999.171701,"changed_at":1798874999.171701,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"thanks","position":3,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"295d112b058d7b472235f1ad27c63cc039a5ad6069a6cd537c8ad19ea9d26e28","fingerprint":"57d0ba83edded53d385104b3b635e71e","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"93e633407430ffe7090ef4211b8e01f2","held_intent":"93e633407430ffe7090ef4211b8e01f2","target":"dded02f4e94d889eecb9c74906f84884","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb/1","request_bytes":17,"delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"held":true,"retry_at":1798874999.171701,"private":"4csCIkpsDz6xGKDPJ5ZG8nVifqAXYvNWJrH/EzCb9ZG8nYeH9BjB8I88H7yGDfbNNm1AcHOGVX3v/QhnPLqNPw=="}');
INSERT INTO public.onceward_operations VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454', 3, 'succeeded', false, 1798874999.166117, 1798874999.1674242, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 1, 'shop', 'card', '87e19387bbe40f05b8fd10d2fd38ad824b5349673bcac8034e4b84139556ae48', 'fb31b581d34613edb779dc9f999d5e8b', '9dfa7bddf9bc74220310e940a426ce01', NULL, NULL, NULL, NULL, NULL, 1798874999.1674242, '{"id":"bb34cf0d-ac86-486b-861d-23b5ff53d454","version":3,"state":"succeeded","created_at":1798874999.166117,"changed_at":1798874999.1674242,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"87e19387bbe40f05b8fd10d2fd38ad824b5349673bcac8034e4b84139556ae48","fingerprint":"fb31b581d34613edb779dc9f999d5e8b","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"9dfa7bddf9bc74220310e940a426ce01","held_intent":"9dfa7bddf9bc74220310e940a426ce01","target":"23046b499451929d9d024e0380bca369","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"bb34cf0d-ac86-486b-861d-23b5ff53d454/1","request_bytes":15,"response_bytes":58,"response_payload":"bb34cf0d-ac86-486b-861d-23b5ff53d454/2","response_status":200,"response_sha256":"71bf8e118053a9ca882f25c1e261f6b0e12239365fd1bcacae038481620a1ce0","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"5d457a66-61ca-4b86-af26-5753436880d3","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874999.166117,"last_heard":1,"quiet_from":1798874994.07335,"retained_from":1798874999.1674242,"private":"4csCItQpUSCuECtFQSvXPYvaPGo5dCEXGQTfRBmnqXeLj7/Y8WP/7Ujq28EyTygAjs4pAdHM2ApXEmtFN4cYVo+e8j6fCeaEuWAsbzddkPFCidgIh8n2gu8JhhwqavRAIrC2ZaI="}');
INSERT INTO public.onceward_operations VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228', 3, 'succeeded', false, 1798874999.168975, 1798874999.1701548, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 2, 'shop', 'card', 'ad68972e6ba61a72b672f4dd9ccf26759ebafb5c9629689384aaf74d080cfe36', 'f156a69e8dddb9b3176ee37292eb8688', '6dfdfc1ee787d6438b9840bd2c201cbf', NULL, NULL, NULL, NULL, NULL, 1798874999.1701548, '{"id":"ec289180-da5e-4bb7-a413-d12ea5ca9228","version":3,"state":"succeeded","created_at":1798874999.168975,"changed_at":1798874999.1701548,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"amex","position":2,"upstream":"shop","route":"card","method":"POST","path":"","key":"ad68972e6ba61a72b672f4dd9ccf26759ebafb5c9629689384aaf74d080cfe36","fingerprint":"f156a69e8dddb9b3176ee37292eb8688","arguments":"2571feb5ecc2ee77683c0549583eca9d","intent":"6dfdfc1ee787d6438b9840bd2c201cbf","held_intent":"6dfdfc1ee787d6438b9840bd2c201cbf","target":"23046b499451929d9d024e0380bca369","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"ec289180-da5e-4bb7-a413-d12ea5ca9228/1","request_bytes":15,"response_bytes":58,"response_payload":"ec289180-da5e-4bb7-a413-d12ea5ca9228/2","response_status":200,"response_sha256":"3d4bd51efc0b7a5764a7631a02ef1c266df9b12c2b758e28a7f5255fec691d99","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"d2cba2b1-3934-4d41-b22f-879ef13873ea","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874999.168975,"last_heard":1,"quiet_from":1798874994.0760806,"retained_from":1798874999.1701548,"private":"4csCIvMQ9XzLFYdoRc3Yy4TDyCmSQfcUcnlFJjjxrigZ9/Qn7KggLJlCphlL9UbL7ehIl9De2zESrp4X58y53q10mk2EjlEE5h7OvRp42Uuuo1mHPvCoaqzVtw5grX0C+5wmNPY="}');
INSERT INTO public.onceward_operations VALUES ('5d457a66-61ca-4b86-af26-5753436880d3', 3, 'succeeded', false, 1798874999.178289, 1798874999.189977, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 4, 'shop', 'capture', 'c4f6fc5abee9c293e549231544a49321f9345cc56f0bee7704269f0a5ec695d4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874999.189977, '{"id":"5d457a66-61ca-4b86-af26-5753436880d3","version":3,"state":"succeeded","created_at":1798874999.178289,"changed_at":1798874999.189977,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":null,"position":4,"upstream":"shop","route":"capture","method":"POST","path":"","key":"c4f6fc5abee9c293e549231544a49321f9345cc56f0bee7704269f0a5ec695d4","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"8aac068c2c86341d9890cc929299ef45","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"5d457a66-61ca-4b86-af26-5753436880d3/1","response_bytes":57,"response_payload":"5d457a66-61ca-4b86-af26-5753436880d3/2","response_status":200,"response_sha256":"94729cf8d31fcaec75a257b1c0217c6fe00cd1538a1e9d504b0973c7503b660c","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"bb34cf0d-ac86-486b-861d-23b5ff53d454","attempts":1,"first_attempt":1,"sent_at":1798874999.18249,"last_heard":1,"quiet_from":1798874994.0959027,"retry_at":1798874999.178289,"retained_from":1798874999.189977,"private":"4csCIhUH5zZQOPl60Esqs3LDBbQEwbhWPU8A5JrnKJPz3G3WUYz8UXACHrEmdqdBA1oIottfYfoCsqAcZ7Rp6fxXkyGuzeRavKCr0tox/WYbUoMX+4JP0Ep6yMBPdHyXqwEMimsrDj8rV9StpAX6K1W0tvU="}');
INSERT INTO public.onceward_operations VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe', 3, 'succeeded', false, 1798874999.188045, 1798874999.1905289, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 1, 'shop', 'stock', '6caeac3df0f7a083f92f519b57d54bb866b1f45fcd69bdf861b79d46d0f39f88', '09a425b7a536c400def3cb7123192089', 'c851f1a204185599e8b56e0ffbe8987e', 'ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', NULL, NULL, NULL, NULL, 1798874999.1905289, '{"id":"66331e06-19fa-495b-b878-f1731b19cbbe","version":3,"state":"succeeded","created_at":1798874999.188045,"changed_at":1798874999.1905289,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"6caeac3df0f7a083f92f519b57d54bb866b1f45fcd69bdf861b79d46d0f39f88","fingerprint":"09a425b7a536c400def3cb7123192089","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"c851f1a204185599e8b56e0ffbe8987e","held_intent":"c851f1a204185599e8b56e0ffbe8987e","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"66331e06-19fa-495b-b878-f1731b19cbbe/1","request_bytes":15,"response_bytes":58,"response_payload":"66331e06-19fa-495b-b878-f1731b19cbbe/2","response_status":200,"response_sha256":"169235c442f833f94f4de1772dfb6060dd8e8fa661537d0720e824c5dd6ed116","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874999.188045,"last_heard":1,"quiet_from":1798874994.0964546,"retained_from":1798874999.1905289,"private":"4csCImjUhXdFsCkFNnNaMjmHbbb43C5xiDAJZSjz5WLWDbDC52F3upCiun1g6dA3fIMxcfeLZXrvJuWEVYoYSbCQmc1o8y+VFRR6iD/qfD0eQtutsT9hVzDAb1OVPAwJO2SE84IHsQ=="}');
INSERT INTO public.onceward_operations VALUES ('d2cba2b1-3934-4d41-b22f-879ef13873ea', 2, 'in_flight', false, 1798874999.191739, 1798874999.194216, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 5, 'shop', 'capture', '98b80ef2fe9bc9e6e7a8cfa62caaec605123bfefefb563a98e6d8c8062a71fca', NULL, NULL, NULL, '34d375f3e7057134', 60, NULL, NULL, NULL, '{"id":"d2cba2b1-3934-4d41-b22f-879ef13873ea","version":2,"state":"in_flight","created_at":1798874999.191739,"changed_at":1798874999.194216,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":null,"position":5,"upstream":"shop","route":"capture","method":"POST","path":"","key":"98b80ef2fe9bc9e6e7a8cfa62caaec605123bfefefb563a98e6d8c8062a71fca","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"23682fd5a58143275165c7cb8d33ecc2","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"d2cba2b1-3934-4d41-b22f-879ef13873ea/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"ec289180-da5e-4bb7-a413-d12ea5ca9228","attempts":1,"first_attempt":1,"sent_at":1798874999.194216,"attempt_ends_at":1798875594.1001418,"owner":"34d375f3e7057134","claim":60,"retry_at":1798874999.191739,"private":"4csCItqpjqjABWoSCvcZqwf8pBtsh7nMjlpMmswdbfhLw4lgPR8rTyn9BukdTIb6O/CbjfgxbgfJLdcrsLdnRjcHJiudlfZvgyvAOA=="}');
INSERT INTO public.onceward_operations VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e', 3, 'succeeded', false, 1798874999.194216, 1798874999.202447, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 2, 'shop', 'stock', 'bcc215ec5cdb64f501d4fe984b57b66222c9b16e54468a1edce152e28ee9412b', '1fdb8af61a71bc90bffc8077b91b6fd1', '0fcace8058d6b4218fd1674e84273af5', '1367ddd5-2674-4b80-8992-1218c07b3044', NULL, NULL, NULL, NULL, 1798874999.202447, '{"id":"f3a36125-5e5b-4281-b0ea-7cfa0154004e","version":3,"state":"succeeded","created_at":1798874999.194216,"changed_at":1798874999.202447,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"desk","position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"bcc215ec5cdb64f501d4fe984b57b66222c9b16e54468a1edce152e28ee9412b","fingerprint":"1fdb8af61a71bc90bffc8077b91b6fd1","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"0fcace8058d6b4218fd1674e84273af5","held_intent":"0fcace8058d6b4218fd1674e84273af5","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"f3a36125-5e5b-4281-b0ea-7cfa0154004e/1","request_bytes":15,"response_bytes":58,"response_payload":"f3a36125-5e5b-4281-b0ea-7cfa0154004e/2","response_status":200,"response_sha256":"214995597863c4d75b10769ef8cdc602918175c94e7c08baa0621ea31936ab9f","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"1367ddd5-2674-4b80-8992-1218c07b3044","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874999.194216,"last_heard":1,"quiet_from":1798874994.1083727,"retained_from":1798874999.202447,"private":"4csCIsx2yoWunmnZLKEdurw22gUaqW/FAmGdyMQY49onaRenMdUyhI6gnh66znvYNfTlFdM0ePcbDCZBXB/U/Vxfxt6TKURTPnbruvG/HY3N20PQITtvv389dZZ+yD/3VdWj3CDplw=="}');
INSERT INTO public.onceward_operations VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 3, 'succeeded', false, 1798874999.208105, 1798874999.223809, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 4, 'shop', 'release', '0969966309b9b0be35149e9416c7e75283190b173ead44eead2471b01c555244', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798874999.223809, '{"id":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1","version":3,"state":"succeeded","created_at":1798874999.208105,"changed_at":1798874999.223809,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":4,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"0969966309b9b0be35149e9416c7e75283190b173ead44eead2471b01c555244","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"89f9605c35bdf7df88467c532a2a843d","secrets_withheld":true,"headers_hash":"","successes_seen":4,"payloads":2,"request_payload":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/1","response_bytes":57,"response_payload":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/2","response_status":200,"response_sha256":"aa346bab6337c667fc3384731012f1721a1c537a13b4d6e543411949c8415fd8","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"2224f71d-afca-4e05-aeaf-cf7d7a47d543","attempts":1,"first_attempt":1,"sent_at":1798874999.210672,"last_heard":1,"quiet_from":1798874994.1297348,"retry_at":1798874999.208105,"retained_from":1798874999.223809,"private":"4csCIlWWU3AlP6t/vHmvOkGeUoDafMwCoBn+thryHDzfkcUta1SqmR2vU04bxPAkiAcVLzj2FTZtcCbUbtd6gxN1KjTp9t1w67qlND8fbG88QE6sDaxGu9WelVyBxFIl8L1lZNR0KIdnSuVjJu8l"}');
INSERT INTO public.onceward_operations VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 2, 'succeeded', false, 1798874999.240334, 1798874999.245063, '', 'd0f990986ec437cc1c0a45d76d61c8f9', 1, 'shop', 'stock', '6ceb16d6e5a7e54cbe660d4bd413ea49ed7591856147cda54d7c4a0b7c6e624d', '1ffd92d0a5f7f71765ad6fcb706d2fda', 'fa84c9ad3f73ead44c76c0c84e66af36', NULL, NULL, NULL, NULL, NULL, 1798874999.245063, '{"id":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52","version":2,"state":"succeeded","created_at":1798874999.240334,"changed_at":1798874999.245063,"workflow_id":"d0f990986ec437cc1c0a45d76d61c8f9","workflow":"deadline","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"6ceb16d6e5a7e54cbe660d4bd413ea49ed7591856147cda54d7c4a0b7c6e624d","fingerprint":"1ffd92d0a5f7f71765ad6fcb706d2fda","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"fa84c9ad3f73ead44c76c0c84e66af36","held_intent":"fa84c9ad3f73ead44c76c0c84e66af36","target":"cfd8e844fd00777e3d3da3f9be80195d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52/1","request_bytes":15,"response_bytes":58,"response_payload":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52/2","response_status":200,"response_sha256":"3c3a00e9f5644dd8ace0d0ab1c69cfcbc3e9e4ed13e0b3f4dfc6229ae417e75d","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798874999.240334,"last_heard":1,"quiet_from":1798874994.1509888,"retained_from":1798874999.245063,"private":"4csCIteAf2eDbwgvqGrES7uxQ4RZ/xs//pRrMaazS7spRakWX6Du20vuKxwMv3KSp4Xn6KnxzRRTG6aaDBP8yojb5Q6mI5HPBItGmFIGKEc7LOB2SwhSE2wlurrHoSH50R0m"}');
INSERT INTO public.onceward_operations VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543', 4, 'undone', false, 1798874999.204177, 1798874999.223809, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 3, 'shop', 'stock', '9bb3b7abd421581d6029d3c9f9e6780add91556ca825d59b185b1d7a1113cacd', 'cb65721c3a43b61eb564c99d81c395f6', NULL, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', NULL, NULL, NULL, NULL, 1798874999.223809, '{"id":"2224f71d-afca-4e05-aeaf-cf7d7a47d543","version":4,"state":"undone","created_at":1798874999.204177,"changed_at":1798874999.223809,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"chair","position":3,"upstream":"shop","route":"stock","method":"POST","path":"","key":"9bb3b7abd421581d6029d3c9f9e6780add91556ca825d59b185b1d7a1113cacd","fingerprint":"cb65721c3a43b61eb564c99d81c395f6","arguments":"5bfaa741cb51c16b2f05505cda312f9e","intent":"f9519a53d2d0d66547cf1cbd125627f0","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"2224f71d-afca-4e05-aeaf-cf7d7a47d543/1","request_bytes":16,"response_bytes":60,"response_payload":"2224f71d-afca-4e05-aeaf-cf7d7a47d543/2","response_status":200,"response_sha256":"1d40b8c028b9b23d6a861486c7483eccd5599ed3303f5b0f553c30f68066e01d","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798874999.204177,"last_heard":1,"quiet_from":1798874994.1113122,"retained_from":1798874999.223809,"private":"4csCIpCt6SkI0G/+yr6NVcsn64o5ERmq+q1m1Ao1P4Xtycq45bP3RuBrCpx4jHUoZMf6fvBzU3CooqotnyB2iHZJhUsfvciHrSYG4N2mM62q+T5IMSOV6YI84Xy+zK6oLmxiufr8b8EuIB31tOVaI3teSAjfO2Z1X0KwxOcATTBSWv33iA=="}');
INSERT INTO public.onceward_operations VALUES ('ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', 1, 'queued', false, 1798874999.208105, 1798874999.208105, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 6, 'shop', 'release', '8c9cf2864cd3051a9be1a5c309ad42c39de3b5744be0675a771d99285c11e384', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","version":1,"state":"queued","created_at":1798874999.208105,"changed_at":1798874999.208105,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":6,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"8c9cf2864cd3051a9be1a5c309ad42c39de3b5744be0675a771d99285c11e384","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"03523a0c8635320fff48f28224065a77","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"66331e06-19fa-495b-b878-f1731b19cbbe","retry_at":1798874999.208105,"ahead":"1367ddd5-2674-4b80-8992-1218c07b3044","private":"4csCImW75PtRs4vKZKF5eVG56LSuTjMVwGYbO2qcKs22FhmgD/+3AVzV3pTLs8h11feEAWjCgwcrYeyN5jjptDPcdK3LAw=="}');
INSERT INTO public.onceward_operations VALUES ('1367ddd5-2674-4b80-8992-1218c07b3044', 3, 'in_flight', false, 1798874999.208105, 1798874999.233967, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 5, 'shop', 'release', '64eaeb21df055fa933dbfaa5f3ba6c460d08f3487cd9a6e3666775c1896d5929', NULL, NULL, NULL, '34d375f3e7057134', 63, NULL, NULL, NULL, '{"id":"1367ddd5-2674-4b80-8992-1218c07b3044","version":3,"state":"in_flight","created_at":1798874999.208105,"changed_at":1798874999.233967,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":5,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"64eaeb21df055fa933dbfaa5f3ba6c460d08f3487cd9a6e3666775c1896d5929","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"8a1ce0905b9659f2060303e731279270","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"1367ddd5-2674-4b80-8992-1218c07b3044/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"f3a36125-5e5b-4281-b0ea-7cfa0154004e","attempts":1,"first_attempt":1,"sent_at":1798874999.233967,"attempt_ends_at":1798875594.1398928,"owner":"34d375f3e7057134","claim":63,"retry_at":1798874999.208105,"behind":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","private":"4csCIhs8LeTuJedFS7hO7aDjklVI8up3SV2+6+rc5UIO1BWU6/PUx8Ps9KFGQqkNiU2JRGeInlpmU9OhAHui1yBTJ+VotQ=="}');
INSERT INTO public.onceward_operations VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b', 3, 'unknown', false, 1798874999.14931, 1798874999.153159, '', '4d29e251470c8d0f2f0ec0f1efd83d2f', 1, 'shop', 'probed', '3a860aeca5cab174af6a90ca21f930bce1c2572dd15c5f6eb53caab75569d563', 'e27773fdf701f34a936d7a533015521b', '0a25d7f1103dff2f5f0eec74ac4ee6f7', NULL, '34d375f3e7057134', 67, '0026d3ddea2df688e037e720240b13c8', NULL, NULL, '{"id":"33633a93-dd6f-472b-b958-6b6cac0c098b","version":3,"state":"unknown","created_at":1798874999.14931,"changed_at":1798874999.153159,"workflow_id":"4d29e251470c8d0f2f0ec0f1efd83d2f","workflow":"probe-finds-nothing","step":"lamp","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"3a860aeca5cab174af6a90ca21f930bce1c2572dd15c5f6eb53caab75569d563","fingerprint":"e27773fdf701f34a936d7a533015521b","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"0a25d7f1103dff2f5f0eec74ac4ee6f7","held_intent":"0a25d7f1103dff2f5f0eec74ac4ee6f7","target":"0026d3ddea2df688e037e720240b13c8","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"33633a93-dd6f-472b-b958-6b6cac0c098b/1","request_bytes":15,"response_bytes":15,"response_payload":"33633a93-dd6f-472b-b958-6b6cac0c098b/2","response_status":500,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798874999.14931,"last_heard":1,"quiet_from":1798874994.0590847,"owner":"34d375f3e7057134","claim":67,"backoff_s":0.3106617622087156,"retry_at":1798874999.4638207,"give_up_at":2114234999.153159,"open_target":"0026d3ddea2df688e037e720240b13c8","private":"4csCIt7kLMdP6kXw2uiQuCr3ytmvEUnxJ+yQa03xtMlYlDygigUJTEF/Fm+aP0ZI+XS4iaXM+mXU+SQ2oy7JV57c6NbYsfBoIKRw52iNLeaUODfBkMmWtlSMIEUIozPHnhwLqwghmiPjqJ2Eqjm2Thfer+QGn7q147U0T9TGGTaWUntZzd5iKvTVByzXSvWrP+E40+0Cq3GwYX2i2Ld3HTkrX9FyRqFx6YRWpNPmZfwVJkcPHRNgCTT6HXsbbpR7B3N+b9xw7KXK2g=="}');
INSERT INTO public.onceward_operations VALUES ('e56d7ece-34c5-4afa-89b8-9a4793fc080d', 2, 'in_flight', false, 1798874999.241872, 1798874999.245063, '', '8666a8de0d048625eaf65ac5c67bf877', 1, 'shop', 'probed', 'd27d541f9d9223eaba1a3c07137f220cf6abc1846c08dabbbc89d70b49dcd2bd', '98ed958493609cefbf886906008ab1c9', '62af3df0dbdc0e5e1ffb32f764056aae', NULL, '34d375f3e7057134', 66, '9acd3259a2c2fc3375ef616e0cdd7436', NULL, NULL, '{"id":"e56d7ece-34c5-4afa-89b8-9a4793fc080d","version":2,"state":"in_flight","created_at":1798874999.241872,"changed_at":1798874999.245063,"workflow_id":"8666a8de0d048625eaf65ac5c67bf877","workflow":"running-plan","step":"pay","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"d27d541f9d9223eaba1a3c07137f220cf6abc1846c08dabbbc89d70b49dcd2bd","fingerprint":"98ed958493609cefbf886906008ab1c9","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"62af3df0dbdc0e5e1ffb32f764056aae","held_intent":"62af3df0dbdc0e5e1ffb32f764056aae","target":"9acd3259a2c2fc3375ef616e0cdd7436","headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"e56d7ece-34c5-4afa-89b8-9a4793fc080d/1","request_bytes":15,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798874999.245063,"attempt_ends_at":1798875594.1509888,"owner":"34d375f3e7057134","claim":66,"retry_at":1798874999.241872,"open_target":"9acd3259a2c2fc3375ef616e0cdd7436","private":"4csCIqdjl1UMdy2ZD1AmUE7oPRh5KYotxCwePl4M4AwA/94pliPVKZwUSdBv9IKi5kzICzGzOgsVRREOHPFpUwxAAWKlMXBcjzR21ptTWkAl5Kizqqq50J9E8OFZBp3QGgQDrlqUM3Z0vHcCfYob7UasWyiCq7xZeIj360pQEPaZWX+ANyBfJZS2NwT5g0+HF3DByjtSwpVvjKw="}');


--
-- Data for Name: onceward_payloads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_payloads VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f73746f636b222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a226c616d70227d');
INSERT INTO public.onceward_payloads VALUES ('definition/b7f23604af3b67d8a3683569464269c6', '\x7b226b6579223a7b22696e74656e74223a6e756c6c7d2c226d61746368223a22504f5354202f7b7363656e657d2f73746f636b222c227374616d70223a6e756c6c2c22756e646f223a7b22646f6e65223a227265706c792e737461747573203d3d20343034222c226d6574686f64223a2244454c455445222c2270617468223a222f7b7b20706174682e7363656e65207d7d2f73746f636b2f7b7b20726573706f6e73652e626f64792e6964207d7d227d7d');
INSERT INTO public.onceward_payloads VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20226c616d702d31222c20226974656d223a20226c616d70222c20226f70223a206e756c6c2c20226e756d626572223a20327d');
INSERT INTO public.onceward_payloads VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a226465736b222c227072696365223a312e312c226e6f7465223a22c3a92027205c5c205c2220e29883222c22636f756e74223a31383434363734343037333730393535313631377d');
INSERT INTO public.onceward_payloads VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20226465736b2d31222c20226974656d223a20226465736b222c20226f70223a206e756c6c2c20226e756d626572223a20337d');
INSERT INTO public.onceward_payloads VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f782d7777772d666f726d2d75726c656e636f646564225d5d5d0a6974656d3d63686169722674616773253542302535443d6f616b');
INSERT INTO public.onceward_payloads VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a202263686169722d31222c20226974656d223a20226368616972222c20226f70223a206e756c6c2c20226e756d626572223a20347d');
INSERT INTO public.onceward_payloads VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226d756c7469706172742f666f726d2d646174613b20626f756e646172793d6563653638363833623333646561356338653835333562316534363533633135225d5d5d0a2d2d65636536383638336233336465613563386538353335623165343635336331350d0a436f6e74656e742d446973706f736974696f6e3a20666f726d2d646174613b206e616d653d226974656d220d0a0d0a7368656c660d0a2d2d65636536383638336233336465613563386538353335623165343635336331350d0a436f6e74656e742d446973706f736974696f6e3a20666f726d2d646174613b206e616d653d22706c616e223b2066696c656e616d653d2275706c6f6164220d0a436f6e74656e742d547970653a206170706c69636174696f6e2f6f637465742d73747265616d0d0a0d0a000d0a0d0a2d2d65636536383638336233336465613563386538353335623165343635336331352d2d0d0a');
INSERT INTO public.onceward_payloads VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20226f72646572732d31222c20226974656d223a2022222c20226f70223a206e756c6c2c20226e756d626572223a20357d');
INSERT INTO public.onceward_payloads VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a22727567227d');
INSERT INTO public.onceward_payloads VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20227275672d31222c20226974656d223a2022727567222c20226f70223a206e756c6c2c20226e756d626572223a20367d');
INSERT INTO public.onceward_payloads VALUES ('3375d88a-57af-491c-9c19-486160b3f596/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c22766173652d31225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a2276617365227d');
INSERT INTO public.onceward_payloads VALUES ('3375d88a-57af-491c-9c19-486160b3f596/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a2022766173652d31222c20226974656d223a202276617365222c20226f70223a206e756c6c2c20226e756d626572223a20377d');
INSERT INTO public.onceward_payloads VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6b65796564222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a2273746f6f6c227d');
INSERT INTO public.onceward_payloads VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a202273746f6f6c2d31222c20226974656d223a202273746f6f6c222c20226f70223a202237336332313863652d646637322d346430352d613633352d353661333262663666663135222c20226e756d626572223a20387d');
INSERT INTO public.onceward_payloads VALUES ('0a826d6848d1d1db60aee6071e83f537/plan/a63e3ec109e3a2c5', '\x5b7b2273746570223a2273746f636b222c22757073747265616d223a2273686f70222c226d6574686f64223a22504f5354222c2270617468223a222f706c616e2d696e2d7468652d636c6561722f73746f636b222c226a736f6e223a7b226974656d223a226c616d70227d7d2c7b2273746570223a2273686970222c22757073747265616d223a2273686f70222c226d6574686f64223a22504f5354222c2270617468223a222f706c616e2d696e2d7468652d636c6561722f70617263656c73222c226a736f6e223a7b226974656d223a227b7b2073746570732e73746f636b2e626f64792e6964207d7d227d7d5d');
INSERT INTO public.onceward_payloads VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/1', '\x00656e637279707465640005aebc506233c11eab5a46757e58461730b8c57efedd0b04fa85bbdc4b4def6064967cab7855abd2c358a1ae2307307908ccbdb55db187fe1bae646b41ca5575bbab0f2dd77f5dc2010ff96e1d3e336d729166446f2604b4c41918fd69974443313f37ee6591d05dbbda119a9efa44e1edb1b5b846de2373dbdf087938e317e6e1b27a040d03b5d2c4b163a1ac9cfe8828ce99263a6915d1140e15b0ec73eb19e7462173d568bc6ce1a56e1a103a184f4d4e69c939ae2ea3af176512c61d742f9cbf0d27d0efee08d3f75abd4f1cc458cde7649f3dc45a6bbdd670da34f35ec68cb1e1');
INSERT INTO public.onceward_payloads VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/2', '\x00656e637279707465640005aebc50c37d97d420f094f262aa663ebbd7b441627829308aaedbd5f3f6c5b29f573a02fdfa018b01fa91519f34ee1e272f962972ce99d0cdd259249e0094de990fe60a88d34903b17ca3526ad97ed7fd784bba1c7551fb0c4e280321abd81f0f6dc57d2ffbc3e0153d59461fb2b418142998844bfd4696e40e37caae797fc17ff7645c95');
INSERT INTO public.onceward_payloads VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7/1', '\x00656e6372797074656400e1cb0222ad112f738bf9d1ffccf6c09cd04cf415802eda17bd834b5e8a9351731329c9a792f006262ded02df14fae50e38fe62057d48034d633115e45e2c38d11731a52520e9d22be524b2fcaf2a1c6d7bcd2c063463b476823735cbfdec55e7e3dbce922b32d0a37870eabe0bfdaa2a87681f2ead12ddb822fd89fae3f45557dbcd242a6331a161ecaba1a09e9ed9721599383eac3e3c069a0fbdb90a5e54440e75f9b2acd95da10041fddc396d09a3dc2b6ff458ee936e12d79fb9e93d5f12c022f3d06b31c03c435ae1635210aac2fb0639747894');
INSERT INTO public.onceward_payloads VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7/2', '\x00656e6372797074656400e1cb0222870d4439d7f209dbc001adaec3c252cd34d4eeebe1889e861171cf32db8a2c8523e0b43d6d1ef73e23405d53efec60238812f3249ac3ff52f1ec063af2f42031c17ecef6f49afcf519d8893e13e1d7702df05b5866122a');
INSERT INTO public.onceward_payloads VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e/1', '\x00656e6372797074656400e1cb0222a34aa216287172bfdbc995b033664ab286e8cb313a43e092bba5317639057e49adc3a7f70257a8b3087c0718ba1df9650a61af4043672eaa9c73148b69dda52b71510d03050f56b81322014e518cfaaaa540d0cce375fa89c23766340976547615ed493347cc08e858a5a5bc84980eccd6d711580e066a4f8f69835f0466da06afba5f28f1afc8826ef9cbcabc3c8e669f7d8e4cd4aa68fe96eeb3ed9ddc16dee9867b490a5ca7dfb1af6d61835051b36081c3606143940219038835a33cefe27c2ed3493566c520e05870072cef38b818ca86371da4c52a');
INSERT INTO public.onceward_payloads VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e/2', '\x00656e6372797074656400e1cb0222de3e5ddd25afc8ff696f03b4e9d7037a2bb2d08910b2c95ebe83359f3e6c846d5d40cf82fcb8a26d0440fc73c1e32c2a661e3dc4137a8928e6ed86ec7e135950e10ac37d2ae4b9321d86a733cda65e0e8e0c43425bc991');
INSERT INTO public.onceward_payloads VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171/1', '\x00656e6372797074656400e1cb02225c500453f3b7355c77a309d06d28bcf1ea4f04f2d99c3d3d3382ba2824f3867f19f0473b07102a0b9f98e4237b910b6904a09c0a46494123c1d0d31f0ab0293b8646f8dc0d25fd570865912517e2ef34007fef41c535a49136dbadcc092b908e50b524ce906391da033ca1acebf64661d986ba5b05381d6d2e72a1803dc40dc0447f1acb0d78cdccbc6dc6701075a07481405680995087e25cda7a269648406c9745d5083f7877041fdd0169e008e0ba7af49cae4689bb2ba87b5d99c4d90b886d8fe9b34b05f633dca33bc6ac6559f58b6b73');
INSERT INTO public.onceward_payloads VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171/2', '\x00656e6372797074656400e1cb0222244447c37179a854d0849944d4ab968e257d027237c76ff09bb11d0bce67d70859466aa250ffd92cc62295616f4543199a6a6cd76a48610dd234fcde09815d8818dbf52eee175a0239b6');
INSERT INTO public.onceward_payloads VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6/1', '\x00656e6372797074656400e1cb0222fc695a6c25d5fa258176c1f57274d8f5992103a591d3267f0a39c968bee8c8c1746079ff4fa1bf04111d6689a695fe4d2eaa5b0f5b622453e0caf31bdbce960d6beca9e92cd6f584e24468190b7f1334d268c892a657f8b5f4394109a3b3727f9bd527c4c24b91b1af523859f1409c27cd2595cae2210e3d51d125769518ab314ad874409cc0be30e1ffa78c05fb4fc3ade179e278e1dfb908942dfec08fc286c0ccf73fc79b67b1709acce1cf558264a7a3394a93e0beb11055bdaa78c3c098dea6b429860e6351230550cda505e0b52a6d04dc0c28d945cb1e8087ce9e6394bfb0a7530ca40b');
INSERT INTO public.onceward_payloads VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6/2', '\x00656e6372797074656400e1cb02226664f9af1a91a969e1fa1d5d61da32b53019ef28016772f3eab75b146950444f89ce47daed4c175be9e27a6f63ac11552d3fcefa083a800c39bbe1392d0392195ad444884f51c1cccdfe47b32045265a66428806ad2be007b162a4e168465b6ee42abf77caa566f580f41ca206551ddf258a59681fd12b31f132ddbb3d8a0f570af4');
INSERT INTO public.onceward_payloads VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b/1', '\x00656e6372797074656400e1cb0222873d0ebbf92d875fc9ccc13640001e3d69f8598262c16ce9c65a214980f580b92d41177cf3c503d1e7bb72dac66eee73b4f61079e82ba25f3c04c042e47aef66ac5b145d6dbc7f69809c594198b28177ad2c66f8755c80c92b3d832a47976db37c8ee65e046649dada32872ec3afad26370ac681e18c88bf8051610fc2ee2d5f4b10194dbc454641bb204bb2fa07c781ecff2ec4ed74d792a2c95388f581901b2d1b434303e5002f942bf240a7632e00656a980e9138f8f69596eee990202d1a405afe00acc215c0d9435b2a9e7b5562062fb247e45582c0d3');
INSERT INTO public.onceward_payloads VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b/2', '\x00656e6372797074656400e1cb02221c2f3637056b473f6e8706f8c43eb12eb590986c0bd148e6f9f7ab99caf13ff3032a7973931aa1d1161032f0b0fa7bcfa87ce9e0d1774bbafe7ce3aa0b575cc449ac4bbeda2b0f23df1a5cc4f05dfd37d93b9b0f5eca5657dc1a430480596e5f63208e23f190333dca26ee13f8f2656315c3385bd1da8a9874f648d1af7aebcb6304');
INSERT INTO public.onceward_payloads VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd/1', '\x00656e6372797074656400e1cb0222a0d92fa67df55808dc6eebf2fad604aa25b9db5c2863d02a77724709353951272cc8677e367d5715b230aa10fdcffcd92d29949a8ed00b5f050d7baea0dfccf3bec88cadee9bbaec7e82270beace6281f490195daac7fe1910ed5ff3e4a2e6d6ba56ee1e32b64eb0d641d7744952a56e5ef5c47592d8d878870826ad8f8f80be84a05d86cd83327af55d904f9d06aee48ac9cc1abdbc0fe8f5563f26c7eb1416815cb632a49bca29edc8a349ce3e3bade96b6921d5fa7cf6adc19015120ed822dffa3ea9b331ecddcf21660e25c6e5139c8d79467ebabbc065c8be271a41baf25318f61d52667c');
INSERT INTO public.onceward_payloads VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd/2', '\x00656e6372797074656400e1cb02229b34f53834fd60a444a53eccd0f1cd80ddc618bfdcaee6f1b3a314c34b8fd23bf3538be22697dc2af19c0be4ef6232467a81e6ddbb59a3870fe4b00766c794dd1a40129c1edc3a39e860635b3c018b273908b3e1c2086c8c972b09a18be1b93fd592b6b13b3ebc5cbdb54cfe46f3e0dd1d716e0bf94174d2b86542411396a8840de1');
INSERT INTO public.onceward_payloads VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7/1', '\x00656e6372797074656400e1cb0222ba5e59d5946c96b6e2035a87521674f194c3558c0a0dba619854e8a3c74354173d177b0aa0ff9628a8702b512c569a2a6934da4c3382fcf155869d76ab0db228783637376fc8afb83fb4d983530c56778124f8a806ac12a23c6001232ee332708b0f5b1413cc75337173f953b065216384dca5af7fa701d0e5c0b81daba76c8bb0e32bc686446a501f407dd0cbad21723bb007aa40ea1f459b2a2c8383bf6868faff3fb99cf11a20f61d466fad7d662ac72a3fe0b41cebead5b689189d95642aaee5400d7c930a0ff546634323a6027e7fdc61e231cf19ec9cd6ddf242e1b5434e827e1ba9c463d6866d62010aa3da47085c92d4ee3c5aa48260ca59144feed951de53b8937f8e89cebe402b0a87d767e171932e6ad9736858d7');
INSERT INTO public.onceward_payloads VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7/2', '\x00656e6372797074656400e1cb0222efbf01839a590d1fa9603f57615e6a6dd750172267519edb4c6f527eb6efe461ae02666b37c40e60b2edba11be4f77e86e625806c9a1fe8cc376d849efb5507462c0af54828a07adc2b6baf71cbd3f0986c657b639fefdb47c5f8daf40ed98a859af6634eb398262f725598b94fcfe5dd5b6a3dac7d76e140c67c88e9e4ceec9c7863930');
INSERT INTO public.onceward_payloads VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8/1', '\x00656e6372797074656400e1cb0222d8fbc57821ece3d374fc247393e2a798325bd64f9c875e9846f4c4d7843acd667e7e10e9c77f15df2dbd494701f9a9200b8b699f9360fa4b274af5d135ee3eb81e4b3683b352d71baaa90b923abd9793e1c9b9e521e90f656cbcf46a8860c20c8bd59d7a8b0f0568abf675c03f020306e6e25fbb73bba6ee745aceaab77ff452aa120b76cc57803ee9c873d0e1b90ff793d391bd13cd93558527ba2e01e683d3fb6f80a6667c570f5da59f583d5a23671624f01b854621ccde07a20bf4987755874a44f72eea5a00aaf6bb1aa4ed2b46574f21ecfb52');
INSERT INTO public.onceward_payloads VALUES ('a0555413-c73b-4c5e-9286-60c5c232d4e1/1', '\x00656e6372797074656400e1cb02221ec9ff06f6b943f6d0c29c05b40d0ba360f48c000cf5f37fc1760fd6f18776ddd20721347495306df3f277fe6306cfda2b994bc41b20f0410e16ba6df3f9c81a467f1b77a3cbae9dd35c4e05af4094ad12ea5cf652212cbe57c335b01a54b301f0a6e8915866526dd90fed11bec7c42cd42177239269dd8f3e4a2fbcaf7b30283c7379776587fffcb195caae05a689dea7fcc5c2c1681c2c5726a6fa82427dfa503b95e41f78463469ef70357a4203b5d32635486e66de03d6871d4f3667215a98b302104ec97f39e74ea4d00b7e30c22e82ebc647');
INSERT INTO public.onceward_payloads VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02/1', '\x00656e6372797074656400e1cb0222686c0316d8ebe59c5a128b6a015f3467def1b409035f420d81e8061bc27e2b0a9b0afd222bfaa268fcf1ebf013f7dd56d9b3d069b5e72b319b6c33f6f040a488e5319b0e7f07f3edc28c1e8d0e418fe68d96eace8145ec2fafc0c2aa8ac931cc8b76e12ac9155cc6256136f9ec382b6a02e574ae01c8e6115a3bb01f8253811a5b423f7b36b4a950650730f0e33391a93bc432d3e7f9b42e7ebc78670ad8d42e51155ef55817d35606c45f93b2d318838342b1879685dc2b4b96410ddee173dea70a3c1b38ec78');
INSERT INTO public.onceward_payloads VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02/2', '\x00656e6372797074656400e1cb02226851ce4b0c31b213212f5ff7d46e461b80b4d637e28ffbfd4770d10fb195a20bdb809e23737da7ce0da445d06c9827fc459a6bd46815272616ad4c5302b95cdfe178243bda322d6a8ff010fb35c08ac1a270ce4c0cffaf0c71dc979fc413da8e047dff015cdf3a9a8099d0a7cc89b513b0a0ea9e650fb190d00e5fb721e106f347c44b2ebae02655f729a5bb686e169e002bfd6450eaf9623bcb7c72fad7840685ff3b7f2fbc8c37f6bc0a1086d485627164133562933ccfdd69cadcdf37aca44d8b5843247056bff9b238e35b18e9a377ab03e74bf489d05559f42d30dd270e52b9104d1a645c53e92dcc615060c78b35dea5d600a91dc200a973cf267bfa35e58049f306e7b65e86fdfcf16afdb95d5b63fd67cf22ae972b633e30e00f770df47e05209c5b470e7d18b3a90c558868e7fe096c4e5726c7974e6091070dc80571dda0152d2113dd528fdf2122593a11d0ddefde8f28b79e1eaba6c7dbab25a37d6ac40d98eae2c670355412f9eb3c7d28a87b5580f9884d25');
INSERT INTO public.onceward_payloads VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/1', '\x00656e6372797074656400e1cb022245c4f098c2071207a2453f5afca2f6dbf3a1ff6e5920257dc2d21e154272a2fbc7322cf9356f7de0ff2bb18ed34e609002faf27388d92d302e931b6047c464cb905434aab876de79e588a2b993db66ba9833d58dc24ab6e3e5e2892c568c238a99f12ce32dd3702ace1bdb23f68dfea2cd5b52f53f90bcd556cd98ca4cc72133f916184810bef9771e2a8afaa7b8d7336e80daa7fa7fdda057d2cdc66f30d895292b6c1c13f01285686dafb816d08614bd26ba8cf59353c13259729092f2eccf21a43c9d6336dcac3a7e86520405c25bf082fd31a60ca71fd81062ee18a02017209693c150a585bd2335ad470730a5259d030a2a731c0b4499fe7ef9ea');
INSERT INTO public.onceward_payloads VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/2', '\x00656e6372797074656400e1cb0222670f79ec84b9abc8142d118cd9879fd26f24527d2df0523e7de9f25c46056d5f55473a80189474fd397ef6bea6113e450cb7dd48ec2ea61aae7e279c78e82d0211278c107970bcff2d3144933b2574d3aa638b67998c131c7131618727cb57d02f08734c3660f9c4bc70fa85377759a58648d5b46f1d861157f0d615025c0ab1a6aac8b8625d653bc88eac175b397462bc35f45d5d1d38c53e9e84b11b712931258ecd72d2c204d267e650c8e5ef79bb2114973b9544a2256ef767f587be8095c45a6c4ce0eae5220a');
INSERT INTO public.onceward_payloads VALUES ('79ee0d6d-d873-4086-8b87-2237db7b6dc9/1', '\x00656e6372797074656400e1cb0222497dbc571e1e2d009ec68cecc2055d7c6742983f6c7e71df336fabf14c44a496e9d3f7dc590c33fa800db8eb4e17bee9487479c31e32ce27f3d51bea43e239b867358ec573405d7631ba6dce12116762708074bb1fa925c6b2bf7b9b82e2c0325ab1939af151b7fcf7ef28b8546f142bda6dfbd7e73b81cd8c096b775e248efc61d6c8e61b6b820014b93fabad890c4ecb185d063ddc38c2a064eabc1b09e9e5484d486c543345275564d28385609dafe0d74be15fde46228eeb3ecc6140ed0c158c1286f166cb2039adf52f09dc4262a040db0bbc28f1c36e7da379918eaf');
INSERT INTO public.onceward_payloads VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9/1', '\x00656e6372797074656400e1cb0222730dba3778e9d2245a2b0164db852e23179e0eddea352288ecc599479e187d4bdcd6619ad5edfc09ddad2206638eda4f196b1eedf6a3542a025e80f8bd75251d7b0b37416bdb337449f088802511ac5de4a4ce31bd2db0bfa775507d7d6ed54000ffff1babdca51b25e28ef2b6fbd01703e24a3565e78c4facd9050341769f035e1aade847d95ac92513fb770c0b6fe0fc8bc09f3c67745075755aebcc259e44eb48c46da3b0ee371c57a8502618433319f46639c199a33e8189d64bbc82ad53bbf41d423efd4010a0edd1430f4e6ce4af58e8aa5ef4c49ca04bbff703c48040951a2bf04e2789afaa3a246dd1c9658c97ceb679761e3475d65377c6be14');
INSERT INTO public.onceward_payloads VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9/2', '\x00656e6372797074656400e1cb02228fe4879a42150f22e83a5ee9e3db2cebb29ba21765f61314ccdc88b1d69d258d924db7c251e43c9a9eb06eeb73458376fb9dca1ace4a89b4fec1101218dca40a5450c7c9ca364d46c5f6818c7c8c1b2b537287f89fa3d343458e9076babe491ddb73c4308823c965c6cd6817392e479a4c156f29ce39bc4180a408d8cbc6beb655c2ac60487a08b068a8edca77fd80f4a914d0d0c49d5cd7dea11f8bb529f0922265eb07205832c5d8cd579962a136686c5e4c90b678f30cdd16ee06854ab8bd1f56ce689d2038a61adb78d5a2799b39f06f210741b67a2d55da');
INSERT INTO public.onceward_payloads VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8/1', '\x00656e6372797074656400e1cb02227c0ff62b82bcf1d705fa76c341d1c13e7dcdd86b6991fad6d575262e87dac0e76fe90a742b464b8607de31a0335e9cc73041a3779d4ac0d6ed40d595b8147266a43f99a27b89c5c844bd8f2a53561872643a1645cb29c02d5ce1e88095f5cf3bf63ad95d89935be313804f85aa3c1ccb7c9cc62f210f7f10d69b8a4841eb962deb27ac38626ad0c953592a347454480f65a32857d7e66a268e82e4c83e352582b8a8f5ffd4ff4041194adbafc29ef1630d544be95a0f4238511ac5763fa00d7dfbbfea4f3a6132d433c8dfc1d874bb8a33403b10caed422084d59b9c32eaa866fbca059bbb2b69aabd3625cefeef3babf96064ca9bc341ff7b939f998796259915b555f02e242db7727b657d2d6f5ad1b02d88844e2caeed444775c4c4e6e64d06a9c05846748fb9dd385ac508407c60e6be1bc5edf9dde4d25b028abd05fb4982aad816ac5242429e1819f655');
INSERT INTO public.onceward_payloads VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8/2', '\x00656e6372797074656400e1cb0222e9bcc73d1dbb30cb01960dec5223bded2c162d020d41ab1145328e218bb96acd7f1edec783126621e4e71dc3466c895183388ac3efa0ce780739f5be6319bb5a7dc175329966c6b9e4823354e4a3dd92ced5c610bb8d4429cdcb63812ec094b374106b8634b0fbe5fb47863fd05b649d6bffbf93ed426ede7209c4f1d479e24bbe61');
INSERT INTO public.onceward_payloads VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/1', '\x00656e6372797074656400e1cb02223b61b970f0d6dfdde9a4c44fddee92223492c915972edd49dfe8e443fcf1ef1912d7f77ed5b71405631f1610f23a5bdd3814cdca3a18336a755f31616195d2fde78f316c8c306b13ed4cab6011487de374cca42ef3bee6694f82b52fb5a1a48d5924f5761a443287a23ae6162ae7ddf415a09cf3f287dcb25f6126dc818f418dc2925b159d2df1eece6a98a24894744882c1113a802bbef652f17dc3667ce9f6a0a519a5d130485cbc3e883cfddeda26bf0734d229e9f094773beeecc6fbd88bb49de0f4ec2658a8194971c320bb46c89c70addf209bdd');
INSERT INTO public.onceward_payloads VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/2', '\x00656e6372797074656400e1cb022253772696e4242f0fb550061c8e92acd70c26c72c9374371897f2f1f8a621ea06938aec7f890f3bffe25dd0664bf931f0d7bf06f69c21573d791feee826e918b1a2049547f70e9390002ffc689878615c7ae8d7eb0dd9a0b6f858c51a29490aa4f630c7d52221cfe76b80749aa9876b84d0a1d16905c07093e7cf19122ec8f430785d02e7');
INSERT INTO public.onceward_payloads VALUES ('7de796b8-ece0-4417-8741-d8f281723120/1', '\x00656e6372797074656400e1cb0222c85da1c4a19e837fc9e1ed2abd89b859b5de93e2423a17b348880b9dff7018026f18b5e47ae024354160d25aa4d8155a7b670263fa655f4ff6143c1addcaaff4260a65f23ad8b60203ae2d23c3bfeff7e950f5917ed75864de06d5c4c9bb84c74f1926b5825d7d848bb79111dc8c7cc9baf14f3cb3d4e3b5d00b9f03e8a225dc8ae468821acafb388191879e2402eef2225d5ab8055ca588a0516418b3d2ca71d497dd3276d217450fb7b8746807769118597f1637f5eff7cec95a2d91c295295dc23b5973e02ad3b862b2415b59ad8e0b575d0ecc9462ff01e639742f');
INSERT INTO public.onceward_payloads VALUES ('7de796b8-ece0-4417-8741-d8f281723120/2', '\x00656e6372797074656400e1cb0222b64eab798aaacbf96e7f31b18e9aac25b1af481210a5283d76e4d4bfbe50ac1db8555b38abca991dfcff29ffad7bbcfb6e66a618222f459052e6f57a8308e7381d701918097089b5792e');
INSERT INTO public.onceward_payloads VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6/1', '\x00656e6372797074656400e1cb0222f9e2a7f0fe782f5c3c98f5909027f64715dc0826f9692010a2a65c48ab28174203ff5a966040cec4fb6d699afcb01069ba2888c4bf9603c29a78b0294791cd06b0471c28ddd5dc4794433c78e19490f8b8d7dcb7ac2a5777f14789a19b29e34f7648ed135c60a94ed9fc0448df44260a625d2411deac0a10dd3fad5bec9619022a57f40b602b1cc617f2e9fb7c691327b78945e5687fd14d0b2238362aa6b6101624b111356eca0064fb25978445f414c8e6cca5f86f01d299f6063fa6328706f352d5d5025549a803415e63f7824d7b98d0ee8508968d4f3752624fcc2cf1692268f40425725058ab16515bb2d31ede537e1578c91278577024d2894aa7b79d466eb1');
INSERT INTO public.onceward_payloads VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6/2', '\x00656e6372797074656400e1cb02224de32d6f482a44b2aecb9b49a5e135c175926394c1a3d2ad5b1ff79ae5ff3e6d6c39dcec36228d23136acb7dca1b0dfec435d0e5ceb9117f511e9a5c312f307bccbc9da357062e0c9c24bea04e443300967dde2aa795eeab984806dfcd36079ea24a0580902a4145750e511405a5b7504f0d2c2659c2405617cbd8e813db8cd3e428621f');
INSERT INTO public.onceward_payloads VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/1', '\x00656e6372797074656400e1cb0222d7d4451d001e6b8107b9ab55f7aa69a90963b03afd627b9b8387552246c3e1253b4041209d2c8da5cc1beca5efe731f2e3aee5b6036b6df0d8e468fade2d88a928f209ac32840da7789797ac9ae7fc34725b9c5bd5126a55851939af338b9010097d407e9cd013666814f225d8f2b01e8537f32829f401065a5bedaae656d518ca25e17991846be0fb5cb59692def2bff12a99f81db664d0144ea2f71b61bae4df44840e1ccccd939ea3afddc09ce622f548d8d6f775ad42ecb3d4f3a227a42b0e1ab3060e1b4f2ce7825ddd9b24542adfb83ed07bc1cc84');
INSERT INTO public.onceward_payloads VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/2', '\x00656e6372797074656400e1cb0222c5a84bdc57142d7afaf3546290b1d27131ba3b281c8cbaa007e57a9755e1f33eb4de0e5b2de68252befda745f4e378961eb92dcfceb22d744700ebda271baf551173862ea54b6d17397e762af7fc6a44a523c9de55cb7273cbb06088d76140db675a167deb5950922207558fa05b9cc0c8ef95adb20191e9fd1d5ad8dc9dcf1dcc62a8a4');
INSERT INTO public.onceward_payloads VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49/1', '\x00656e6372797074656400e1cb02222ece2795a36cedcc782595212291f07806f725512d49a1b93bb40c7f861d0c12430759803a851e26a895af5d0a66758904e21a1d183f6c8525090460731cebd26267b4e3054ede6ab3fd63e380bdc9e2d0e95ce0f77bec46a7d4c6ac43b87b911aba7d3ae95ffe4c55ff0f87eb9d7e218de35e9dafac88b3008a75e7d0e3593e04bcbdd1284f77ca7d873103e4def00a7f859e50a2aabf43abf72db112faa299603e9d4777ee53a43516a9e7155ef7ec21e3853ea0165436abfcf9fc756577a17ce18a202c8774f2436784e3800f1df00c0526231f50f2');
INSERT INTO public.onceward_payloads VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49/2', '\x00656e6372797074656400e1cb0222b9112f8fde6dbaf8a3c292ff0c785fd865d92447a17493eb8945c7249b5a86ee65295699c270fb6a2cd996d2d88e16822af0360fd152eb866da60f6e99b3028bd18ab6dbc4fb31fa712ee28d45805c0bee74a4119c5f6b11780f779528a21deda1a43466b2be2b3f391d3346e3e77ecac6b9e3daf441aea8edd2bda92a625a73b5ed');
INSERT INTO public.onceward_payloads VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b/1', '\x00656e6372797074656400e1cb02222f1e5f652ce578ce140089bfc5a00d7e98214a78b4d35b438b582abd57a267294ecd61c0970b8ad74dc383f53636b7de00ed1b20d517d01efa872e9cff72a68b12a52a5010b616da014db2f2bea4fc0a21a7316bd489f81d4ddd4b2cd29ae7a72b3b73585802c2be61ab051c8c6ca05f7bcdf35c56074d66bf88df8432807f63142bbbbf91af00101e8d3567f495bafb92eb4e9f7f2a899765271a255bf252444bc3b510ba6934747378b958b5fc605061187693d42a391d7e48a8ab9e57468dee0ce93353789bf0660bf575bd953073227c7772dc896701');
INSERT INTO public.onceward_payloads VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b/2', '\x00656e6372797074656400e1cb02226ac4fc8432601b28b2b6b151f04a654dcd9bd62f6ba390534654f39dc85b63e0caa5240aff626ebd4b8e1ecd1a01afc66a97d2ae4a7be45fc4c22c35b00a43206df5f693e1c95febc95260b9c18487abdbcf9a34ad7362188199abc5fc5246de1c91fe4452202d538999adc3133b6bf7f5963fa0acd3d4be21d13cb698884f96e539a4cc');
INSERT INTO public.onceward_payloads VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/1', '\x00656e6372797074656400e1cb02229aa4ede233f5fbd25fd0dc17adbf1a0665e7e69915a12db0c0ba351e040852faaefb597681d22f4dd0e41dfc2f7a4a566890b389a5da33b37f2a86280de909392d518ce9c8e8a60a726705a49ff37a74d7aeeff07efc117895152fd7db14b2a2baad8554e9cbe8f6f2f93f9589a71fbb4f20ddc0ce0d07a5620bd1e4ec3feb1162c036cd659739f4d02f2d86b88c244ed1c1ebddd370f003debd912aa79a139f8b54fe21c3a33d89081300b573804ca2915dcbfe6675014510f450e42440b6ba5154e8eab39a83f5a8e2bdb0ee40d3cbc70275faf589325c6e30e27d50d32044ad257bdf5c041dd9915a4f3fa50ec33772763c2899f643e927882f4206141796072a3a01ba430074504e9ff9fd1b9e5f9b857c803bf59329c88d66cc8255712bfdef74493fa8b92894df7559bd7b4fe6');
INSERT INTO public.onceward_payloads VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/2', '\x00656e6372797074656400e1cb0222c3085bfe4f32c1e9cd32a4f2fe972b70350c7dc84ce65810ddf83d14e7cc379e46345c54eaf63ae19954e8af7673b26e0044293f663c33fb2424531bb695a8b83eb1914290cd4799650a667ba4c677db9ce3070975d639cf2f561e490c5d9bace541ec5ab4185d462d23ca3c30efd710e9546594b7f04f3056652fc16f6f06edf800');
INSERT INTO public.onceward_payloads VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee/1', '\x00656e6372797074656400e1cb02221e822d8f78b3f41410adabe1dad8166ff00cd58383d90b6872fde24b4cef65e7ee770b47ae495f2133e3fb0ea2d452e41eb23798ecf831495015fe04e3c2ef7fa80566a24297a865f96b33aa307350b04fbffd500ae4c3885402521a15aa9eff1bd3a07ac9b8e43756c9f6752c3159eadd60bc50a3f6ff924f434c58ce97f3cdb46f386e2e84939b40e604daf92386e6180becb2ee0348edf9d68e5d27326b9b607b0297931fa31ade00cd0ed3b2ee192a5ff3cf28a303209c928dc94788d2b5fec0262c0719fb63bad996effcf945a3dada4ce38622045a0f59a8');
INSERT INTO public.onceward_payloads VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee/2', '\x00656e6372797074656400e1cb0222e29e31648931798470b4eac71be5fcd63c59ab51f9fd9ba1ece0841072a12a0be10027b344f6f468e01b0d64025a2369787d00bd00a34d6b5e5ac2171eeb4e31cc0823d3ed06b091c903dee9809392a7c0ca18773e90e58f95ed31b8fba8fc863fcc9cd2b1080c9519a4080d432a6e5693ce3c73c95fefabe909b957');
INSERT INTO public.onceward_payloads VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313/1', '\x00656e6372797074656400e1cb0222fba4a69b18f0a99ed43bb4eba645bfd628ed83ed5da556980f1afd75ecc9d751d0da3dbf0a32999af92384c0c3e046df42c907476720b5547a236ed54e0afa9026cb97db98db77dcbf71fcf77968cc1d3568a8e7179ebe329050adc3d4ef6abe2c5723e84cd3632b3313c4d770d6527bbd17f4e4c4fe03cc67a6308252b9d0ad648aa91b8aadfa0c66ecea3c57d640baa8e78fee49792d0ae289aaa980ffc48d116a343fba0e7f6c63cac8032e11d9a814c33c1dcfc229695d063cb3df70e7cce43c82d96317ec0c34c000bc016d9263e6cc4e4e99fa06bf1b5179f10332c728deb124af');
INSERT INTO public.onceward_payloads VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313/2', '\x00656e6372797074656400e1cb0222e746242dcb69d50fbb4ac1d894c7951ebe10b60e9fe4a903143ddfb3a83b16e8f5678084ce389155d3441ad1c512d40cc3d1feec947c2bc391507e21c92dd6d3c0d0f0a38a69c7c1a92d036882a520c2ffed5845c11fd11654b75f60dac1bf6b045b11aa5666bcfc68ce1db5f482ea72ad0f69c1133b6f8a6264e0d6');
INSERT INTO public.onceward_payloads VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329/1', '\x00656e6372797074656400e1cb022245486479b16276a62fbd1ec0583fe81cdf0e37a38610051da3353d8c4f649aa928575067e5a10293585bb787a730d4304cd09c3153191f19bf4b0e5c5437c43de1acc75be43dd3019351f26069eb4e0d0d935948a836d8850e3b60208f99c77abfc028583857a2754c85504f84f96f736f3b8c59b711fe62d4317b6a9c940fbbb1966eaa4c828d8219b7696862e1ad6512c52ac3164f0bd0f823f070702367379d0f70d2ed2741c3776ad1df49f63c38e0a3f7364f20f5244470aac45e8f310f5fba6e54bfae4b32df89b2cc46f77979');
INSERT INTO public.onceward_payloads VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329/2', '\x00656e6372797074656400e1cb0222bd0d81299e9d4b6d49c06029347251a8cf57f0e75d38e1cdc988ec022b2779be287315d5a99423345217352dc394c4ebabcd22a39fa3dd13cfcec0b9b55cbb363e6893c3683ba4c41ce7db52091b5d045411145ab741a4e5ee0582a6171e3c65c6e0f011a4fa271354c1c9cb2387100fa9f5a7c6cd49e0b0549e3c8f887c985264da');
INSERT INTO public.onceward_payloads VALUES ('6f5249da-987e-4b78-960c-211657d40f7c/1', '\x00656e6372797074656400e1cb0222544a91b6e3950e632040212937832c572a73ae01a7a95fae9bca523648f8a3ac4831ec111eda070ea7ff06e32ec12cd72323573e134e55fb1a78e978ccbe60abb89396485c4b58b5b7bb54136e04c814c48b6d6b2a0b2a2a9bd0872bfd9031d723b17433245692956a81cbc8151e906323eaad9f69352562902a4864966e2e8daaf2fcde499b5cd8c738a70900c8084cded2bd8a9d193b6976097d90681c09b1a7e8df25e6a66d06f0fe6164403b3e9ef276ade3da9b9122cac2d34566316691fe66df0a09bf980386ba21af3fd43cb8c2d89f55f8b10d55454a496809263205e0192a788aaf7b6306c4ed');
INSERT INTO public.onceward_payloads VALUES ('definition/db8ff7aebe9b196361db14fe0fb8e271', '\x00656e6372797074656400e1cb0222e358275b3dac31daaf1f18e574f633e77584e261deeb65c2db13abd4cb636fc79516cdc2977406af97eaf42779c8f75a124a08153b173078cfc96c3c251697204b2ef9931bc17cf78af4932692241e9076743cfa35405157b9d7209c667eccd79fd1bfe294b1b8068248de058beb0589dbaf9aacb6');
INSERT INTO public.onceward_payloads VALUES ('6f5249da-987e-4b78-960c-211657d40f7c/2', '\x00656e6372797074656400e1cb0222f37af52e5f487ab0e38ac7bf7752ff2535dd38b2daaead805a9af57455b61967f0a0e9ef4c31acd7c518a232fcc7b268c710a4a539d025e287a0a39496bbf3728135aefe598059114edfac5b455ef7f4e1421a95ea31b6c81160e87fada9f4ea88e4b95e761dbf661adcfd356279a1907825abcc336c970cd0ad8f6d38e81c2e');
INSERT INTO public.onceward_payloads VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387/1', '\x00656e6372797074656400e1cb0222f161f90027f5b1e85ef7b6e66286bfb3768a14a54ef6895a874ab79a176bff1a4fbaeab1d2473db78c250c20f806c95b957472159160e7b6649e9be92a23b95d8e6dfb1bbe6fe4c3e241445e56c5fb66dd937541be4b9794c9afcfdace45c71a6bb3fb157b9f9433d1343e3cfdb4427dc1793c11571708baeb0c1888e09c0564075bffb1635a3e3b475c4c6df85ceeb5cc3b7d10646c71e15730178a726ea060aa05317ffebea7cbf6f14af873f5657f5338fefe55ed2fe0cf5f36e67ce6cc72f1406a2310b5452b1ac7eb86ccbc31d6');
INSERT INTO public.onceward_payloads VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387/2', '\x00656e6372797074656400e1cb0222695abb5323356f0af889a9b1ae69734cfe6546a7c628015a6b7b70c8117730851e151140e62b57003f98ec685e04b6546abd8c137598353b9674130a3daccd7b9437554724542b0e2d019df1e6b1c283347a2ab0c543b0');
INSERT INTO public.onceward_payloads VALUES ('8decb62dbf8ef66aa810e1aed02ebc70/plan/01b1c0ca06ff14f1', '\x00656e6372797074656400e1cb0222815575859b391b60587644f52528acd8a51304bc76e9504bc3eecb2fe5bcb700f3f82e30c3538a637dc48c06a2d224d6e50fc7dd114c0e02ae52c0130664786234cfe22b034549701f73165f781753ad12df924bf41530451c74eb874c953cfc33a33b17bc43145a9e6b026c2febb594cf1b81994834907100af197f9310ddd28538c5748cfe986af4b3d37f7aa0181835a020ef26f951fb2875cbc265d28568aa8bbcb5f424d09f14c3d7f5c465189c1fff5ba3915d0aa156436d238bcbd91a4946c45b7caa66dcbe273988abe5525b600346b054aae1fd3328e58a15c04822cba9c410bc2a9674abeee17920e027d572');
INSERT INTO public.onceward_payloads VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4/1', '\x00656e6372797074656400e1cb02227b8d135809a3e75dddf84e885bddc4d72adc8b094f4790cba5a881a735ea138763ca2aeaf5dc263f1130e27ff29b9958de92efdaad60c3deffabf713113fb246a64209289f84123d9b7886fcabd24aebd26cf38f0c5cae4af6f59ed9e22e48c629c3b1f478921578e70e0b5adecb39ca2961afb050d327c0ecb90b10f7a4346600803739e014f4367fd0069788bb5b222d38dc3eeb8904a22774f43ae23b36010bc27409457e49bac95ac490571a0ae8ba1cc9414791deda192102783968ce232690fb67f166227bb1eec64bd8ab4f');
INSERT INTO public.onceward_payloads VALUES ('definition/34cb343bcbdc8eca2e6575751fca04e7', '\x00656e6372797074656400e1cb022219f3ef50b8a89f88f4b9694324bc7511f4a81e7f19886a8b1b3d3dfbc77d0037fec0917876430dc922a4b2d95bc8c14577b4f994d3e3030efe1f5c5a81e5c799e3877436954055b3ca46596629cd2aeaade8a6f024b7827c5cdcf2ad9d1494af656c8b3329fa93a2829246f8a8d548bf9b695df2a444821c783ef261b7cfd2590bb17d3881a5258175639ef1e5ad2d83826368067daf232a11c8287c4685d3f65566b0dc64cfa2606b56bee38d6e8f1ee5a6bd29404eaaffbf1bc7e363d56eafd3b6a713ee208987a7685940e2300acf724887bc5e23dff41dace2c77478aaafdd61ee1ba15f9aa439aa12d88883c2e758d115dd06361cf42fd36d6a5df60f0f304b65c3bb8a38a4872cd69692ab6d842e523d1fd734e4877d4386007a8880ee55e1f874e25674ca1e2dda5012705dd4406ec5f70a32ccf7eec327587f3c584fcb679c9e0ce3575fb54279f4203066e9466be453a70cdbbd94273fb515dbc062b0e9e1c7fe5e69f8b520892558ef1829ca42');
INSERT INTO public.onceward_payloads VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4/2', '\x00656e6372797074656400e1cb02228d85c0e98cd240334189e32199f063ab3a31158b39cc9cacc18fb372fd08ba0bb87af1ebfc1fdf92e73864c18eb37825fbe9f57a9fff58b84e2a36c81369df301ac4c1c9c5db78d6b7f980bc0ac426f9efc0e99d92eade991f1e12f28a11d0554f4059297dd7891e93c52da6a0dae505d5f4c6b0236a573676d944b74835d9867849');
INSERT INTO public.onceward_payloads VALUES ('acf6f300-8562-49e5-911f-af6401ec78d6/1', '\x00656e6372797074656400e1cb0222d8a1848393f4c0d3b807ebe5c40aa72d6292f65b9876700f27dbdb2806440a7b92efe4a7e190e16ccd20e16d38552ffa2c1d7555ec4c6dd273ce8d3eb818296533d71ab00bf03485cd7313aece188b71b0c51e8fafff49691549ccb566f639dc6763cb8b463422eb532eefea0cdc7ee1842033419283c54c26418f10b1803b0eceac284946034d2fb40923c914e1e7d6b36a421f1eec7cbd54302e5de836ccaee6a2a8462a4e22ae0866ea5295585240fbf2caf40a623880d4d6585baa9ad68d74a47be17ef011e88d4b22f4cc6e83c3d82d2d4a');
INSERT INTO public.onceward_payloads VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a/1', '\x00656e6372797074656400e1cb02227650a4d47f02962d5884c099ca4cdb629c0fa3abd92a19484d1163652331a5ace120d726b1d874ec0ce4aed11261e40a8324e8224252d6ec18ea02688083de1f216e27cbadb729e522144a7e862f6928caffbeed408a1f4b848127e66f437577ebd8557590305920edf95b048290afdaa6f337c1d9aed45b8dbb97007b98f68b76d4dacdefa85bd73d17faf04710e45890dbb8c21cbcb8558dc4c8ba306e1820678ce7ff492e119304099bbcc825cff3084fea8b99584b9e06a7d10f6499926dae85b527778fce2097a476e72bea44d63b3a8640d9fc96');
INSERT INTO public.onceward_payloads VALUES ('definition/aefa2948bab09da35b9fcfcf82c5dc8f', '\x00656e6372797074656400e1cb022276336b045c88b6548d2d82650a036c5b694bea030c25bc6672c89fabf77999142a52847b395f65ff33f8da4ee2e827c6412cf668e6612b186bfd4e609bb807dd0fa40bbe831bd1708dbd22ce68a4f0a2ed557e8485bcd3ce27ea9e740684642516044ae36076140bd12f1da145a8e71130d600f7d535eeb4577cfa7217d427ffaef08490ea38d333524663620eb632f59009da1b9bcc6dadfc8b4857de1867b934cf20cf3ff057528b3759db991151a961e85eb44e7488d7617b0d2ab8b1c1a9799d25333f2294081d43e9fe55b76d2e1fa5c3a687528328b9955c86515163f29ff39485e5835ebca20bcb77af9213415661810f59488c67f49d41621a23a5c2b30178ee0d7b28c1387a6db81f54f6dee8fdaf4586');
INSERT INTO public.onceward_payloads VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a/2', '\x00656e6372797074656400e1cb0222cdb6793142a131e40860b4bc47157f5c93dbd28639b63d3a45a2e80bbcb4336ba0600341c21c0ded55e328b15ef7233c96e3ed981f89cfdbf7f9926ac371b46f8153565471aa23cca79c58653b7ec3d4261280f34f0e1428a9c79e4de356dadba3c1b7d974a8caca4b8976ead1e03a1e7dff030829b9a94304a9e3474832a5f98f8de340');
INSERT INTO public.onceward_payloads VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff/1', '\x00656e6372797074656400e1cb0222a1a17f448b3bef4cebef09cb0251690a84e8ff3058942664f56c28e701bd6bf6f881f1dc0b8862538d8b9e70f3b2d3f446e079edf2100278e46e8f82d0981d7b9cae9b2bd04b93ffc29704ad766246db791a05d70b93753519321bf6c7d5f841d91bc8fe19db344de91f9f8e655a5af011bc813d1644121c6e07efb55f2f781593323985ca1d952c3daf32b0bddaa7221cd11c1f0bb8a4f074511289b4239531902b432b0e128611c5a39a7d783c239f45672d0aaa050d312af02efddc80e8a09395697c5d6bde32b13f823ab8526707cd50a889');
INSERT INTO public.onceward_payloads VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff/2', '\x00656e6372797074656400e1cb0222ddc07e1973b361587edc5da9e911e07809840ff79413e041170737707f04d66e733cd90d5b5ac8bb2fdd90fa80671d59bbbb5840bded2125e67d982d20c7ad6a371a16667eae523f773954c0fe12ae7685ddd1a17b9080f619a0aba101663c8d685ca6fdc18d8d000161c385f1ec18f91003bc81a29ab0f39ce3cee6050aa04659da');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/1', '\x00656e6372797074656400e1cb022246c80591e734702edbfdc8ed12240215884ed7abdb9e22e087bcb0acbc306f1d2f6bd6c3addfc8087b0637cf41e313f2e02a8dcc011cddf42bc59548d1fc9af9e3db6dd60112b727430cf38575487dbd7a3118dcbd6d51f7c03c00af84b31cb98d7e99ec51e309c0e50842e06a31ad36bc54049d28999a5d78d83f0a89e62a7c682625b7492f53b9e8d3bc34de09a6b7072ea989d584bf7b00eacefb31becffe4207e185e089fee17360039c1a53e3bc4a32abe2516d24751fced91c440f0ebdee022cffc176a24c14f9cd39d7fe9ba3014ca76d');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/2', '\x00656e6372797074656400e1cb0222623c71bf54f50532acba1616235b39e0d948a0b131a0a30af243187b1a92f06b1f91823866a9282410452d830e4bd0a4657e982e209a2f4f0feb7270b7c4ad6e43586c4438f738aceee06a3b295d695b384e6af84c85b6575b6661e4fcc0276133fd08506bdda81fe4958a9500414602fc7402562ebe6ebba6b055c35fce32846b762417e2d0afbf3429d0c063ff');
INSERT INTO public.onceward_payloads VALUES ('definition/cb15a39507148f4f5184471e5172dffa', '\x00656e6372797074656400e1cb02220f0a2b9b45bed7b44ab3e5f3cfa36909386c2a444494a586e8c4045bc5f7e0fb99e15d1a494c51b5738973bb7e13821c2048dc35863694fcf43f2f803276aea7585a5abf8a3587306ab638743d17e6c60cb040e86c620d3dff3c46ed866da7ed7b1de6d1e1c1906a5dd9d8c0b741b48affb44f9c815302a8cd290e1315b593b38d9015d73330925b57adb5c867108a2a2b8fb7f11a90cc8d2b17305fcbfd5977c1f6952a0efb14c36b34d6722652f63d31869d2fb280368a4bc09044a8f29c8cf2c235465ca4258a59f6714370');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/3', '\x00656e6372797074656400e1cb0222bf4d23ffb72f1c605e354031cb82221039cee4e876f8bde0283a9646d711e910e20a02b4901052fd8e6c00994d404956b2f1d1677d590029d5de52b81649a40731715595f3faf8a60c7874fb4642d9b18a9ca56cec60abaace9471f3ba897adf054f0d91109ea7c528cd0d5e449d517e86408769d980dd598465424878c16421');
INSERT INTO public.onceward_payloads VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af/1', '\x00656e6372797074656400e1cb02226f275bfb7e96474b0792f8065a9480a20dadfdac667a773f9be28dd310654198066e075edb225ddd83583081fe3aa1d6ec85d116dd99d554577d15fbc40bc333b6ea8709cb52f8543539dec1a3e47d8278b94b4ab25d2f82b454f55455c852709dc178fb84819aeef5eecd95ffc9e24b82af5d383cc981d17c0ea112e276c31edc84968656c65e758e51a7b36451fdaaf94c5ee26ba401bb9a8b7fa04113476c6440952dad515f58123af5452ef0f070a66b8942a663d9b968daddb6a10fd22faa8962051f10cdf539ade646de0b50b56b6fdb');
INSERT INTO public.onceward_payloads VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af/2', '\x00656e6372797074656400e1cb022263d2ea0c36311b2807c4700cacf846d9db3991142ea1d347034eb65a36f586fa3c3e8cc869e3e5d71bbe1712c1c5278eea9481b06a89c73837d8b402c33dd5299adc6d5c3b76a16950bc909136dab8f6ce0fcddaec41e34f868c99e35ed4b272d38c17cfbd5eee423355562166b76f70d1b9a63afb5bd56b67b99de906f26a280713');
INSERT INTO public.onceward_payloads VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/1', '\x00656e6372797074656400e1cb02225a6541b7eb9a82ef0c62ff030c10bf0eb9445446c8695fced23dd76a2dd6032e3b4ca232f6fbfc82e056bc79f15a66ea848345b36a62df3f59ac921dacf60cf392d9ee6699a11f7633c547bb2cf358f11e6b3b664605ad8f302a253ca1584f929bb1e0e3ea67d11b68ca387df16c5dd846762c577dcb3043fbb557076e0f957d69a01cb0b41c288854c4d2e71ac407fb886bdc22755c3e95fccf1ddea80426e1781f2dd1f007af24ccab9c2753540904c5364af0b4dda33b4aa6e97b74b276c0ccb44571e7480553c69033feac942acc83c69c');
INSERT INTO public.onceward_payloads VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/2', '\x00656e6372797074656400e1cb022253880fa5f3b45066a1dd80d48f82eae654519c525e6e59d9450eab07899a3283f2736096e6b90f4ce01230b5a2c17e14afb9a820711314b1121f386c00c3c457041e32a30d6f1c620cbc6f3127ff8f2d0ecf4841c20f292f08355e0792e468a12036da27f5e89378752fb92648def294df5d3ab569333f460f7b1d447335c8c38123');
INSERT INTO public.onceward_payloads VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d/1', '\x00656e6372797074656400e1cb0222fd7a4577f6b098813617c1a22464adfc058ecee2e599a66b864ed11e3685185a7fb093009d9cd60de9186ff5c8da77505ce4ad8a4abbbb6a746b0084420b110cd393b4bf4a7fd27a3127ad619856d0a37b540432075cd19e620bf1bbab8201a96c3e1b2d2346f589c77d0daee5c1308f45416b9fafce9bf1bb8451b2a0a9f4198b1e13ce48dbbe4ac7136020557b26131e1c55c0cf008d7b30836150f8bf430296d88b4599cb3cb9e997394db14afec0b43871900365955231a81fc9fedf6a2ee5b609a9e7fa22f5685c7e21a836630121b3bf');
INSERT INTO public.onceward_payloads VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d/2', '\x00656e6372797074656400e1cb02221510fc3e70daf4e9ebf25bdfce5d77dc502cf99b2d17edccd5d27d56ebc2acccd5368109d8f2d5473074b4eaa47ec46f1396e779ba72dcd61cf5f613d073ee6a0b56f2835f8597118b33d08f07ec29a69ee942991e215e7c6e0c652a8129f98a193c44a29b316c31a10d1402daac72120b62a70d6ca506abbc71403133c0a95b6972');
INSERT INTO public.onceward_payloads VALUES ('11fff428-8f4f-4570-b944-c04a034131f4/1', '\x00656e6372797074656400e1cb02221d6def06a3482552f459a9c01f3cf61edd9d8eb8cd05c94d32002fccfb21d80dcb512d592263b717d55b00d44ace5dd36d46348ff7272e78f803a92ee84337d7fb69b2073f418f01fa2430dc4cc744803603545b1707d5c63b1ee4fd3d7fc06c9d72a8e9c6a8d713c3523deeb35d959dda23395d16761ca74892e54f3d2753568fb9b5ee43d73ff693c00966b5e892d24037200389904a06ce1ddad4edacbfe628897f8184c5649f108c07f694989b8f7de7e7aa9842de1dfbae440b7a6204e278b5caf1c26c5f2986d6a69c3d694c67be1f0f9027c960');
INSERT INTO public.onceward_payloads VALUES ('11fff428-8f4f-4570-b944-c04a034131f4/2', '\x00656e6372797074656400e1cb0222e32220b512cee3903cf13821e2f32226c3637178740035d95b6a335d027f6b2179ec09aa94eedadb5791c8fcf9d3494ab39d32ecaedeac0f6d7eaf7fa139fbdb60b3414c422b3504554f880e9d78d9d5fdbf2c4bdfecc82820004ad4f2b27cff5c59bd618ffefb663046644fc1b12fc8a47d5af5ed892772a273ad75f85e4fde9e6d');
INSERT INTO public.onceward_payloads VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0/1', '\x00656e6372797074656400e1cb02225b6a14c93a111ecb1f1f3027eb7b9521ea6daef29d01b2368c6703533b7ba376529ee09d043221806ff8eab8453cfdb7a0fdcd5342848543e23ba0d9724109dfe843f66d9fa2e7724304a1322294de6a96213b5c96bb05cc6059f9012fe4f4af49621dc75550e605421c1c08309fc48a7c2b77f27f417a5ff138d48ad036a44166019b8792c5460f8fa3bfb6530ddaf2c61a46cff08fc1c6030f9a2e9edfd6a387d62dba9849d9dcdbe9b34c4b6a6c17f45032cc581ff36497906168867a7be536a4e56b3f5692b419760e1aad71a9c7ab');
INSERT INTO public.onceward_payloads VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0/2', '\x00656e6372797074656400e1cb0222919aa9acad63cff6ccda94aba0f750ef793569b51793f2c9af5a514f8cb3224b7f3aea5d8537ffba0c3ec73b56063c137276ae7c3db3e51060c5efbbe43a7d680def94fe7422093035609e80ed0f92a35e4a7392642d9155cbbfecf67d2e30d58d36752085f39372a85a2c13d807219acca1d1159c04b7c479b7a6f92082d50a978e');
INSERT INTO public.onceward_payloads VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512/1', '\x00656e6372797074656400e1cb0222ed5f5e892724c61b21501bc7900d0017c9fc46c10fd33ab8839ec8931a49175ba90346a7aa4f7e8b19075c2039fc940a8b38d85f08d2741e90caf69b5f3d34306b9a20a621755ef70d9fc4ddb0af596ea7e53ad6321ae4bedf95d5fe926d9794b28005807ce6060b87ebb3e13299cd6be3f009713a02cdc81966e4426202ff4cc719162cb1f8a1f8cb7ffbcc77b27ca3ee8202b0d8597e075b7944d57d6ef2ad975129dd71ed4d8c4dea82b5d177586f0178ea83329a991d47c4b60ae3cccf3eb6e98f4c7138da6aaeddac3a42df1dfdfc518738a3451d94a39c');
INSERT INTO public.onceward_payloads VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512/2', '\x00656e6372797074656400e1cb0222b7f1e574e72d8e1bd4be0ec00e506e62187207bb38ca13442de32a377105825bb5d846e2e2f3ca22b168dde13d45a8b956cd2f1037de1ce16a665b929bcf0cceab9d8bbef2ef16f256b6432ca2aca07a2f499b48725a574d4899d3009ec4f93ffd339cfaa443769d7af5c3976aeda48b0def0902d969905cd02ac40859db458fa4d9');
INSERT INTO public.onceward_payloads VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13/2', '\x00656e6372797074656400e1cb0222c7602b7eca142af490d46bf97e2b711876da6327d90dcfdc2361aa36adcd61bf0cd83883156290132f5d05af322952934364259171d97ea12b5e5569994c654ea2cf2aae9329cde468db746c1a9186ffb8dab3a40923e32855722cf75c68b8a43e7d7194277bbfc0f360774395b2380f91039c4b91b5e054b69b35e73d2134b146');
INSERT INTO public.onceward_payloads VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3/2', '\x00656e6372797074656400e1cb022230ae04168334da51cdaf3bcdaf0c3e7d88445d8b33a1d614387b5255bf83bb7d91ae71dfb1c7f4c10a9c84964e6ea9c38c5cc5f60e80d5c07232413ba84bec338cd2885670b0cf6195b3d12e3c74aa287a645512a810bca4d109d542b0605ded03973dea14439ae61d40d2a8fbfd4193e7aae135467d54333c4cf1cb695b5e9f237a18e6ea05');
INSERT INTO public.onceward_payloads VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b/1', '\x00656e6372797074656400e1cb0222fc728200ad7fb420fd63f77511ea24c26ca0ba4e1f9291a726b3091dedff59a39ac63313813dd6755fab6251a799223b612cc7f3fc52d3b517d3a06c39fa9fe57fa61d2aa43d241f7dee23b8f1367d7ba9058ba14266dbce90d40a0c402bc2eafcfc772baffc791a451f7d6ff0a364a296b7f3e0ca3582e707a3848a56474dbaaf08dbe255317b4281aded71ae61ecfbc52ffdbdeaeb6e90c98d633b4a300fc3f6dbf2e9885cd431dbf3225334836454fde874847fce8024dc3bacc65b59d99cd1f96da82439f163023e8c60e1ea280b060147cd25d3');
INSERT INTO public.onceward_payloads VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b/2', '\x00656e6372797074656400e1cb0222707967bef0046b782bb07c9e4781ce65cf3c59e3cf24eeaba053918a6c16616990e683c70c730eb7dace5ad89e2358cad0094094ac4f02fefec3a7861168234a50d430e50dfe1ed1dac73f78760317673a0a3e11fb64434eded5afeeb363e07120efcab00e400286554afc8839422d0ddc8cbd6c5e1d21b8529cf84fac87191b9eb1');
INSERT INTO public.onceward_payloads VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac/1', '\x00656e6372797074656400e1cb0222e6a217a0a5aae79504aef7fadab980088cc0f20a887bfa9f1749fd0cadf0eb3df6ba83935727b59173414a5971e2964916dfa81075aea6dfcd061a8a600b14cec148ab5d1eb80cff0e');
INSERT INTO public.onceward_payloads VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac/2', '\x00656e6372797074656400e1cb0222a8d1fa9e37339df105e3fc72c9f33389494ce3215cc05fcb9ebe4f0e154510b2e6ad859faf319dca2d10c01209fde3f7752dc22140db7b724a4412d6635d37055ac5db86a2d0eb62a99ef3a370dc5736335ccfe8d17003856fa9cad0cf41727e19cff3f5a9b0f1ebc758b0b79745deb556b7b29252fc22b83563d754494d630c');
INSERT INTO public.onceward_payloads VALUES ('4a70337e-05c8-4586-934b-00b75437b12d/1', '\x00656e6372797074656400e1cb02226707b41f07f6dab39819e14f62bcc1a32fe55b5dd84a557de3acf02d9568b7557c79bfc5c4fe221111744f8b14969e1d142f62ecbd4e97e6d6195f493cee1604ba10fd9941cc15017ae8291b1f4e6757a4ddb0a7a88a037315d3c659875cd93a05e03ec953a5d0622a6e49e58057745224bdd6369db0b5058166edbe6bb2c5aaeeb02e05085af9895e06ee8205d2bf33e1993905c87afe228e3aed335fabb43f9320695c60e5fc07ebc859490469fd337a0f1c668408d65ca151a47c8d4834c9473079a5c2e58d8bdaed56088370be8e30d2f5827870a7eb');
INSERT INTO public.onceward_payloads VALUES ('4a70337e-05c8-4586-934b-00b75437b12d/2', '\x00656e6372797074656400e1cb0222dbf2fc626ebe5911ff59c6bbed287e41e033643c20d99bf201c4837b898166d574a60faab942688b626f4924159238d2ca56380031b8a73d8fd1eefcea0e68c125f9ff0f499a61c0e0493c82460d52010b3700fce93a93e489e4d638ddc5c036473f28d47c0879bf2ad75031ba54ada432f65308b473a34575dfba1328774cee7b98');
INSERT INTO public.onceward_payloads VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09/1', '\x00656e6372797074656400e1cb02224910f7a11904445d745de8970998cf89f1d3a65f846e40e943a761daedcf703a4a67c32087b156fef51d02fa0b9742a15af936327d58150ae25a1d06a5e554f1f995a074d17abf69461cdb04daf57f4db98f94dc7208ec818bcb1283d48848a14a41a4beacc8ad8c6aae54560e92a6e29976f5f42d955453dacefbe02fd92e54aa4c187477e2c63d123d4b2400625274fde882154833c4e953ca2515c5d5b18e2df0a7aec274444fc8987dab5642982d7b21cc2246d4708e31b9041ef8cba77fc3b07582cf4291472458045ba7cee829bb5c3d4fc0e12b7972aa8992a8');
INSERT INTO public.onceward_payloads VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3/1', '\x00656e6372797074656400e1cb0222fc96595176a2e38ef72deeac7b24e8ec5dfda0a5668877d193f6f9b620714dfce735531abcf63f68125f4f5b2aa946ffb13485f8730c6acb68281ed75eaf04f48474aa7691a194e5188b8cd841ede32710');
INSERT INTO public.onceward_payloads VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3/2', '\x00656e6372797074656400e1cb0222be8d6bf9ec76896910b6befa1a1d75e2b2fb4997746af1d856ff07d33e11178f69ef36ffc204ba90e49aed314d7bcb79da9b0117cd47a847a3c2825c7a1c0ad449db0a815022df270a9b3d0964e431666d67762c5fc6e918f9a2cb95e8ab7f78719c7a58115eef9de8ff216f7a66fb294f1d11d6b181f7e8c0fc7e615455f7d0e5');
INSERT INTO public.onceward_payloads VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09/2', '\x00656e6372797074656400e1cb0222aa4869be63dc27193193a9a5476f0aefd9913abeff05c07d08ceefe4ae376e398566bc968094fa82eaccc74708f0549a8c239974e2870441e5919bb873b46468c771cb9586fb978d12f7f3f0d31d82320161598b182db1');
INSERT INTO public.onceward_payloads VALUES ('f71a953b-2c49-4285-aeb9-0b3f4ab5045f/1', '\x00656e6372797074656400e1cb0222c5fb50c01ad6ba46af6987f69599b3713793d4f07694a8d617c7ee66247cf210baf95ed4a9431ab2b053ffeeeb3046cbb8f28c092b22eebb223380ebf7a34f46756332bc4395c5f3227d2d82d645347f4ae0cfa21ee699f8385c13352628d88efa81e33e540095b3cd84745cfdde5da7dccdb01da2a040ae8c2dfdb6bb95d93cecb9899616b36c5ca23dae5e333b8b3a9f0502b121160147155a123899ee49bbde250f7b4b3f11099fcf1bc296436710dde30c96521fbc4df05d92acc2294f2cdaffc2c0bdb38039798a1db3ff296a32d2aa8dc1a7059499c36ec6db24a097df28a21d8593fc480c3fc8063daef997a02d64c686b90fc6c09ba34884af61c590e7d7350e8f0bc4af3b6ed46ae07f09876fab3ff8a8e859993842a35b6507ce8a8db08c68f922ed54f329b8488e8eb24bf9a3d995a672315985b0e989bb4a0cd64e53ce834d4c899b2e83aefb8c8929e1c8207ccfbe4fa985d55a7adf54a38e711e2e363693810baaad37a56474caed16db32dc158814efc975aedbf1cb47dcd657f654d51eae266e4514a9f8682d4e93c2941b101d387369c612c39bb1d12ec0924f7c6d938062c01767e76ac7abeb26daeb92486ca7195d8b5b8279589f13c7fa368adaea3f2119dfb8ff5fd221f18a87917aec117187e0d8fdd64da23183e152577b1328c7e70be19046eb1e7affb440f4ed157288dafbfd626978f499efa05710c0dd46cc13805e65d2d541144fff3e838e55ebab406d0f833a093688e16c482400e8e32b67028447e2dd75e8aaa64732');
INSERT INTO public.onceward_payloads VALUES ('f71a953b-2c49-4285-aeb9-0b3f4ab5045f/2', '\x00656e6372797074656400e1cb02222b2ba8ee75b22c4ef26033eeaac1808e388a7e88405d27dacdd582c15bfc80877668b6def5fb429462e716fa65e8e920c9159183f2ff5ccf874b1d90f546bf7c7fa52c5710f2d390ea07794def445ddbd8ee8c3d50cd38413bb0921f64c85b9ac3f5297ce989eecda854e1dc4552f1a6667330216d61cce4bc55a426ba1f2c9345317c8ff9cb6259db0bcfa7c752252073b0b05f7c4e6dc6');
INSERT INTO public.onceward_payloads VALUES ('cb0d2e8f-e436-4b38-884b-38fde65d92c1/2', '\x00656e6372797074656400e1cb0222274370352e4280ee37ea59493ac0dee713ed333a8640c09d5da030c66088d8bdecb53a99170c4817a1f23184eb28d3b9267846fd9cb2fbd7a46f6ca3879d203d6388062383df2420872297c02baf18b267bbc056cc40b6aef5f9178f163b7cf9e7ee3226d4d9a224024a61b65b3f5cbc95ab5c7bec738c757721eb88b1f038ab21869f7ed95ef558e0a48debef2a43c0a17531c5432747ae');
INSERT INTO public.onceward_payloads VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5/1', '\x00656e6372797074656400e1cb0222af4b7a865c2fd4d4fd5209477d6f05e09b333bde757872d20f6014e051e725471d50c65935ca06df6cddec512f40f120142c5f0b3fbc170e40c8ef2706bfee64c8ce739e174471b445e965be60062dd50f83289658fd327baa04350e51a0915e0fe0aede97d850464031c1c8665f62e72b5357bf682b6e2657ac22f35f3a0d1cdc1891420fdb103178e55bf2db9ca1e9273f234afd7bd2bb527211fe3855a2de15614f982d8921ce594af9973223fd6675fe919df8b69e3f93a1054db6fe92515e2f68592b72e985bdd7266f464b8848a0fbb928a21ce3');
INSERT INTO public.onceward_payloads VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5/2', '\x00656e6372797074656400e1cb02222853a19b52c835a2e538eb53169cf35e4a9ad0b21b1c6682dc87b7dacb8bb788df5d46de19e4a55c414dc6ade6f962f6c3c9882da76b18f25fe42847a3add1f7bf7a3bf3573aac84e9bd3efe5d2f8dcc063bd0e34a6ef68be6f7568c9ebe11e1f80a8ce69268842f0a2d67384d1768cb53bc3b3ba398c1f01efea052ad158b4edc47');
INSERT INTO public.onceward_payloads VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/1', '\x00656e6372797074656400e1cb0222aa14b78867b09204a2e7c87bee78e28c4bb1f0428d86c8dabc6ca6921f47e3c90dad6311867d558e2cc12cf7fa43d8a023d8d02e40d63e3a2963e0ed87cf006852ae63ece51fbdd36c3dbea908180e652476f29a2dba09f664bd7276429182a21e6263bad06b07c26bb8caacd7a77a69ada269e2642b9c29a4de576babee765137e4f33ed4e1b4c5c6c447d93dfcad04b8011c3b5994aebfc2c44fd575af089616bbdc392c2b0e98c6613a64044262fbc06d9583893ef04e8fd592a7e5db8b514aa791a5df65df8ead55eed8bc8b6c36b75737e8');
INSERT INTO public.onceward_payloads VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/2', '\x00656e6372797074656400e1cb022287ad2d258b93efc91a4407a7590311fe9ae3bd929c2e747ce6d3c3127d67f574d7104e526e55235f34c13434d50c3533e702d4b816083992959c48067407763d6b76055f3b4c8966fd4120b6edf03d91dd93aaeb608fd217e8f476da91d1bf0e7f1d91ed9bcd788cd79c18382413315760e36bebfb93bd07065ee87dd64082effc95');
INSERT INTO public.onceward_payloads VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3/1', '\x00656e6372797074656400e1cb0222654cc0c791f53b08e77e8d5b4589cd4179e2d4d2cd713919e2235ccff92cfba1c0f33dbc30490e2811e8328c905b7228f4109be05f0c641d956b010f3fa9f5b2407cebbd8fb81832a9f91504a6ffae3697a204639796147289050a1173412c0489e7f38a818bbae79bb5c94c0f9f67d2b7365d3404d4f8b5ecc5ee2908791a887c4590a3b5ac20f81f6a57c3820772549137f5f823de85397dd887105dd1c29a1ccf2625a6873f61d68910caafd70ae4ebec0d8d57a9d24d2ab8374fb5afd9b6dcb111e495055d9c9765e58c48f9c47816183ec905e42da4ba');
INSERT INTO public.onceward_payloads VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13/1', '\x00656e6372797074656400e1cb0222f104a0ffe91d77e0e8cf7e20c573e9a3c99e1a3b66a09a2671d83ef1f81e80b2be90cb7d4b94f517f094c10e6fcd8eaa57b27b1193f80f6994d902f71cc1d92f6f44e720fe819400c35c1527b0');
INSERT INTO public.onceward_payloads VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc/1', '\x00656e6372797074656400e1cb0222fe48a8e45e4cb43d9520b17680393860e39b0895650ac1ac26072fb041044099fc42723a4474cbd42cce982c20814cfbd378dc3dc2fc60a035494266e8a5c42db48ced9fc720372a3831fcf4c441426f45e6c7dae9172274c1b7f933f816c270cf9785d02594cdcfafe7f9738d10bdb51209d5a8b8d98edebcf7c2394f5445cd443d9366dcc6d49e8f66d448699868c66fe97af220f2cdd8fcac3de634c59b07a7e4d63292224489c903f7c8fb156a1a923761a578eda92b2b559a50988ae899571342f0883098dfcc52b64f5201f7d014785d');
INSERT INTO public.onceward_payloads VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc/2', '\x00656e6372797074656400e1cb0222cd91c0bf4e3222ec8241feae3f224fac85f7a49ab9c16d6a5bf434fb10ac05ca8f4ca72b64ea9717e877fa1a977c13832212c65080aff6a98ce8c7e215b46100d16cdddcd32817dfc75968b3a40b8201dbf1b3f71772787f4c3e56b05b48f4198afc5661dcdff37762f1f00678b17097cae3dcf72cf8d1d8fe590453e658e8c3f6ff');
INSERT INTO public.onceward_payloads VALUES ('cb0d2e8f-e436-4b38-884b-38fde65d92c1/1', '\x00656e6372797074656400e1cb0222c1bf5bd1913569e55a43d771fcf57def283e24b3d854dc35649cfd4df285b7f29ac6c86f89ea2d04c3f05d5c8daa28df029136af0263be16a611c3c580692972a722c9806135f9db42dd9f2ecf0815047a0bbc753c46deac77d467bef70c02dc7472ea932acd9c6e2d98308044c73ea7ac3db547f943057b82f2fb5e1a7dd453214c060a3fa91082bb293429867b930051a7cd7b0086482d1bf6e35f09a0b3309947a9d5f778551ae48babfd9c873ff48707808f6bb7da96aeafa7471047bf36a266798d92902d7ccbb1e174560da4b6b9214f296b6dbe203b8b569d2a9f61c7dbef1b618f9a5b6100cb75f7d5d99ca80fe6863fe8c7f0b5fdecd0af7b716d22b5232ea4d729be5bf3f41e75530926d6749b8ee1682a73955ba509a144338d749277f9c6ae7bb8793f11adad401a7a3eb1d6be0e8b902559c742c77be3d8b7910f49fa23abf54f4609375e78be0e0be7f97b867dafd3ebfda8f147ca390985d7b84f34573d6388dae8ab694dd2be43beebf726255803cf17e2ac046ac808c5f484cab39d3988a083433154b938039dfc9397733defc3a6784d62f0740f0d695cd81461a6b21b5a09885a5038b3a4cfb595df3ab4cf65c2ac5f026acf1b66d4561b094382cbb44909d591dc9e98a7d9fe89c3190cad13f07caae994789aa33df47acd154cd19e79ab9496031bc7812aa9d7ff050ff202f677f709f1bdf0f3fb85e499e719c25745185ddb8817');
INSERT INTO public.onceward_payloads VALUES ('33553d15-390c-4205-b625-0c1cabf5a915/1', '\x00656e6372797074656400e1cb02223ab2a420bbebdc38d5baeaa41a12f97ff66e5faea0e54c31d04cffc77f211a6a2b104b7498205655f33b630087e0874085d23e47b21488c7c12121ad2970b87ebe21c5e044012e829950957f6b6e463fbbd8ae4af14c3aeaa5fbd5d1dc56f2d16d30c1bc04f96422b0ca9ecad89ff4abbfa9a2a78c8529e600edd23e1d8e3b2fb3c340de0cbc044c7752c7a09aa2d138cbf526e082d830a1201fafc75fffc782a0fbe3e97bfbd76ad865248fed8e3dd72e99a2b17060889283dd0a36aeac41273a84c11fec37ba86d3e99d9e1e909f5e541b7e2caff488');
INSERT INTO public.onceward_payloads VALUES ('85b37e1b-8a6a-4dfc-8d54-156353bd9e12/1', '\x00656e6372797074656400e1cb02227d7cb09d3a738a022792991ca01a5b9eb54f4766d18f1e19bd846620a2b983da03d63fdebc19c73c89b44a6c4554d5fac8181df47a6a7ce04694270590033a6b60ab4dd761f68fe5c5da9bad87500a35c13333eda87fb102e49baa7556dccb132c5827450da6801c63ca567e9f211d87d88866bab9378c69228ebfc065f4065ef4fc8aa88f6278c46f5a1ce2ffce80572f3394ff0bdfd3d39bf5ec53704e87b4a311dc198f78f40cefbea995e7aae0f3fa642ba44d520c54b4167c929f486441a7da37eafed04f7d359d1be379e1255f5ec5fb5ce682e4184c95dcbfcca3df');
INSERT INTO public.onceward_payloads VALUES ('59da4a96-51e0-4a0b-950e-3e525f4e945f/1', '\x00656e6372797074656400e1cb0222c4e122b1107b0e357702f5620e5402db77250000e7d701a4cf6221c6452bd2f32d2e39827bc0d85c729738efc6602130d25496806305ed3c488123c8366850f77f80aae062a93085d72f047d2ac543f2b0a32067437e7b053c8d38264243bd32badee366e473490b8a30b564a355bff5d366c63a7d557cf810520f8ec732d6b68cbcfa4855f49f2af48963523c6b4c56f04037282b99006fc693a7b2b13ff99aa94a26d11694e2e7c8a1d8144dac1dda7fe90f4c9500cb9d91d5b5a4d6f1e495f1f92342d65f06d7b05f6be9f694e353580a1d3631043d64542f42ca01d8e06573a78275b491');
INSERT INTO public.onceward_payloads VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b/1', '\x00656e6372797074656400e1cb02223521ee88f6b1a4c4d65bd2b717bdc0171cd29cc2c106059fbf681e0349deb486550282a44e7662baf62d33582e6c939dab35beb2ef953977d30faf24e1a64c980adc0718289ad0dc999ecd548cc8dec04bd12ed1458c5c14cf6139859cddb873e8387a3959ca63df21821d3b38c1272093715897c280657db7d0db98d4736513a1ccfe2bd490362880b0cf79f9af6e2fea850651d05c64af2d2a134b3f58b53f6b328de80166b108ea10a9c2b84fbe804b6f3722fbb7e7f8a1a536c14c15f0ca416a6a02c79a1c22174448acec734a4d5733a44576de373af9921e3264eeda');
INSERT INTO public.onceward_payloads VALUES ('definition/2c6da77648b8eb96a2a5fb12805adf18', '\x00656e6372797074656400e1cb02220690ae29317d5917ea7c4f4bf5e38730683280c3d5671a006a0319c53990267c53a913369eb21f12949069bf536cc68c4a3dc7ca267c52ce8c079ede9656a98850b75df7b98ccfaeebee7632d7952c8382f16ff7fe6cd95ae68b24e40aac6fc3cf93c7fb9b5031b37f48fcb491a2e05b18836bae88c367b7f2cf46b007258c19a375c1cef3917b47fc43b85b612eeb7b2c5b6c8b55f5ae53185d454268fde9d292fd8f094f32e6deed5cda55b7559d382c6d4c71b2a1d922427cdfdc237e1594972f598ade00fa994e60140f72e8d90a4a225f5632b2752adf10e36d6d25e32aa2db6c8588d5821b9e16645ebe3f343bdcc8ed8cf5045305caecb1977362fdcda8549508a8c2513680614d2b537e9010a14a670af4fe24');
INSERT INTO public.onceward_payloads VALUES ('d14bf289-4af3-4f5e-8639-43d30ba6d9fc/1', '\x00656e6372797074656400e1cb0222b001be1bed2c91df7a318a4c5c20f70dce644e762326ab364267a7cbaaf52571e72eaa530e10c587011979394adeefc04cf5c6d14dcab4769fc6f3ba4416cbf26aeefbfa564375550c290e19b45fcdd6572949746cbe9db73b9bc4330382abdf61ce78fa8dc60ed26a45ee985af679afe0dff12ae602f9c573d3cd9893ac52f9178857fdfefb04506f6f4ba4349d7c584fc204f0347d62d1873518e1173442e068c33099b33b4977fa22619b9d1289257539b3970e5d8162a3350549fdd4fad0aa99a03cb34f7149f948139813b693b113ae54bfa6c4cb');
INSERT INTO public.onceward_payloads VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b/2', '\x00656e6372797074656400e1cb02220729efb7567aec040212ca1f69bd88168bc6bb8b37fbcc2b8e37c09a759ce99fa8094045ec56ea50ac580a819517ee6222cea23bca201c784f11d0955dfbb7365b771c33cba1fb85be45a47e33617ff3ea32c644317659');
INSERT INTO public.onceward_payloads VALUES ('976fca7d-1994-403e-8ec2-d11f5dd3152a/1', '\x00656e6372797074656400e1cb022256521b92ec977cca3e238fe8826cf5fea74693d3eb0460063539bd4c70fc9388018d81c5b8775e976f38c5343084c5aedbe9ed81331421fb30701f541aa6e064db2323b34d907810fc9d5664a9181e7d8644476aaaadd2acb2689d71f20267d349ac806ba21498be589fd4138421d7769d5054882a7ac6d0f9b4ffce43b6ff339bf433b0a4fa1baa1ab552cdfe82cf6b0f875f170b454212d630b2433bc37ef7be256072b7393f7af5889b9729c5af649e3cbb793ba815d0f6ae1a2704f2f967bb529b152d4d16586f87a21d');
INSERT INTO public.onceward_payloads VALUES ('9a835b32-6f88-4ccf-a8a5-22653088a039/1', '\x00656e6372797074656400e1cb02220ad84ffcd6ce8cdc24912a26fe8151136a87717723f1e9acc6ae1e6dc94b0e3a105e2989737d62ccfeadcd8cb7fd56bb5c05d9499b155cd0dfa2f3aeebff47d7f10a2e89f917022cb651c4feab1f3d6338e8ea74d7bcfc054ef5451ff199f4ba5c8a7655d3b41d05fe3878f063144b0653f5172ec1de4f092474e379e893476cffb9b193e8ee7442c72ce297993fd21ad8a8eafd9f9fecc58a8aee59398ac171bb78507d01d20555e487af5c5b2521797e9cdfb81c2c8036a6d06aa2dc62de7ab811f10f80ba19866493717e');
INSERT INTO public.onceward_payloads VALUES ('77de7836-7716-45f9-a808-963e2aedf7b9/1', '\x00656e6372797074656400e1cb02221a195e80f4a9c7948e588f9436514be5269811f4ef673bced4f4939f61f177eca36ab0615d77425546595f331e7650d5ea68c3f3d6ece14e869650e7b811588d979fd0edaef6a814e6d66c4f0da3c00a71ad0a7ad4be1c8003be0bc756c1acadcb20df7ba1193a34e83d554437eeec29839238ae425d2b207f0ef58e720b2133baa4553412c0f67b0813a3819b004183f5c227f829f8a56f0f722d4d9cf433bc91800aff0278963d09ece44515babfe49c35c477d579fb538ca7d8e19b5cc45e8edb7ecd55b8e384af4407d2');
INSERT INTO public.onceward_payloads VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454/1', '\x00656e6372797074656400e1cb02229da910a7596f22f027319edc194474522fa543d51d653be022db19a7754daf638f80a0557df609e23ed059d013e416fb5004c6b778468821b46608d63203596be785dada08b51f12002ba207cb34f39ca31dfa80ce57678de2668015807c16002cfa21191e425233355ff845bf09e6eb32f73f743d91464ff134333bfc6564cab4ba26c93a491bac3c63995c52f7ef010e28913eedee1bef820eb12ff0dfd48d885208cdcbc9ed11c5fc51482ea3fff27f8954c93e2b67e58ef7e9b8a6688a53e8e852b7cff9fc967be9b7a9f07f26bcc4842ed102');
INSERT INTO public.onceward_payloads VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454/2', '\x00656e6372797074656400e1cb0222875b798b30b1342f65fbd1a15d93cc78131b15ed64208d3beea726b8a73d1ea171a2d0f861f274f4e354ab10a00393c9ee3b0824c642f61120e5886c7acb69021edf7c536bfae36b5b91dbd3c27a87cd63d3c845329adb6988a84d2c00278b6ce2221c0661f50626e694af21fa92b948ed36d6a3b8b8acddbca0be8f07bbdd3ced59');
INSERT INTO public.onceward_payloads VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228/1', '\x00656e6372797074656400e1cb0222d4a3872fb70dffba1664a50f0bb49f927d3318cedc8b4a07739b03454884cdb87328fa6df4eafabeb8d469c51db7394dd14556248e5c74403fcd14fae231b1aa15acd89ebd891744d396cb52ea6ccb085203af2d2b97abee34841e9695e7ab501e80eb99004fa9df9664bc91f328c930eed3cccfbaa8bf1ba51dd99461cadf6d84e08f2952b94f260275c89af1640bd7ec17aea530c663c522a870073fea040fe4643a34e8b6708b863f5a03e964c4d729752cd71e8ef57bd82c226277f66b0ded7668b8c837e4d2dc54d36986fba735b7680e21ad');
INSERT INTO public.onceward_payloads VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228/2', '\x00656e6372797074656400e1cb02223b005db663f4349dc29859a7c7edd19b5cdf06b191b451e2598644e21e15592565b10bbe350547445ffd42c527f356c891e1855c721cdde10ed7a8327568039d53670a8b9b23f1a3a0f0bedc68e9fc874514eb917b8f09c3eaa71456160ccf36ee88b4b7b8e4015bd473607ceb82c6d83dd7c944363e00ca21bdaba0ade8f789623a');
INSERT INTO public.onceward_payloads VALUES ('3869d8c4-e1c5-4fe9-9bac-36e553eddceb/1', '\x00656e6372797074656400e1cb022245c867e6a04c8fafc335de2d6e043be02887bf82e2192687a6699f9819ec1fcc119002395b059d98b5543cc7ce5f6f48fe1c8663880c553befd6930075082a5b473735bb9e8bc5bd5aab69d61ca9bde344d55e8ab5f92d0722efa99513f46d1be38b0d66f655e4f14199b71258fc561c9289511fc8d2b25f5db8c94c801c680eb9a9753e32ebdcff1271856ca51f9500bcf713c725a5f3c53a04775bbba532194ef3d4a552882352e07840343f75e5a61412cbf61a25e6bd5c9e187c92231b96d227ea939c724be16cf8b9d11ae68a37fe590838049058639968');
INSERT INTO public.onceward_payloads VALUES ('5d457a66-61ca-4b86-af26-5753436880d3/1', '\x00656e6372797074656400e1cb02226d11081dabefa04b12fc43b26da6f590a9e759241b67e33245abad2e68f2d1fa8264d9f5f57f8d0f59d108b235be5cf682854158399529ddc954aacf4c8523036a2c326b521d1300eddd24f67ca6');
INSERT INTO public.onceward_payloads VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe/1', '\x00656e6372797074656400e1cb0222ce97a3f535c7e37f15f62829bdf953e170d22e7bcc349944d7d1554d14852ab40b511f507e173edbd18a5c4dd6596bcf0aac532fe44f45eea91c4888dcc00430f126a6d538981b9a9be6bc82e7e890d9e638b07cff6aad5118f015ff1c246b55ce8e94aedadc3372127ae0275bda3cc23e23f1b577a663409a8aaf7dcbb66ee49ca7bc894fe4f39a9eba992cddbc9a59513983d3c57574932816e8c205d32f4216ef671a8933b03bc38b1897959b357c75392d038ddbf484d270c75783c847fd2120844877b57c6d643315e79b484842f51b5f07fd5c4c');
INSERT INTO public.onceward_payloads VALUES ('5d457a66-61ca-4b86-af26-5753436880d3/2', '\x00656e6372797074656400e1cb0222757788cb3e8e122dd939b2c3f31ab5000b472b2246aefbbce5bd5b08d096f4453566eb6bb47aae6da019f6703af5eb20912ecc7b577b35289e03dd461a24e69847df0d3966fef3eae66861a3f23a93db48dd720236ff56c29e883b9e58c0f94aed8c193b6341cd01ca5256e874965c31a7b3e3f8fbcaf64622c372dc23540667f6');
INSERT INTO public.onceward_payloads VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe/2', '\x00656e6372797074656400e1cb02223e8e74dec380999c3cc3994af011391b0177aeb3b906cfadf5a6d0e8a285f3b904567283fc506f234d925c13d22c17604d1db055a51ef2e9a32ad9a6daf2dc43c556252219ffa7a52d78a4652712f0ad6f355ecc5beb5c8df0a32d8fac3dfa08e60a95e0ebeb0883dca79397a9e32673eae6222550fd1218d8a4a042a208651480eb');
INSERT INTO public.onceward_payloads VALUES ('d2cba2b1-3934-4d41-b22f-879ef13873ea/1', '\x00656e6372797074656400e1cb0222e1539bcc5c5b21edb00ac8a73dece1b17b34e844a8e027019020fe8a3441c93c00fbb8673f568bab520f52bb3e47fa6026a23632b9afa24d8a9c157e8cd52386c6e964eaca97276b73aa4eff6711');
INSERT INTO public.onceward_payloads VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e/1', '\x00656e6372797074656400e1cb02225e91b3dd5c3271f268883bb05448b6be99f9807ac2408614e36fc35eabb8e50c8023cb7a22fcc684391bddfe1b1020a9530b5f868e5dfc86e56def7fb457cfe7fa9b077093b6e3edaa680c4e63f2dc338f6c4388403cf2b037ca6b32deb8282627c981f8b23fd3d72f43a6147cdcfa30f8e79b69d6ad9ddc48c94991d068bfa05a8e767c22c87b80f4df51bbab52376e7c0f09f10a072da171e08fa9407092339cab6649a01b4ee1cdc1957ca43751333db1539b0e38d8982888a57bb45ab45369183e6306e0e539ff8c426ed763a8fb4bd3ddd7a16f66');
INSERT INTO public.onceward_payloads VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e/2', '\x00656e6372797074656400e1cb022275e689b3eefdd6d3ec1b19dc977ca7b5366be470efe879c6727ea3c1bc679c5ba3e046eb191af91933a6204b9f04ad69126ed4e00efb5d688325cb5a77d0b89063ead4832b412066b938ec8636e4c8cc01aa119d80727fb57b5673c02981d2c9a099214a67f8bc80ea990597f198f9b5840d7da75235c2e680fec09b412010c52cac');
INSERT INTO public.onceward_payloads VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543/1', '\x00656e6372797074656400e1cb0222abbfc1b8497b2a8c4075171444ac5334c87be0e96e34e2ff88d27b6cc81119e3f5ca07ae9837505ca67b2a94f61823ae5721199c4e83b9b97c258c81d245e1d8a6fa727afa39a57a5b6bf3bfe048dc2419b371c3dd26045c493330cd9991d30275be37d26425b96c680f521f8e54271b2b61f6e95bf5c4e371ce6c47895ba92e4e9a75bce7298ddc4907627068c1ed39c82de095621964ca1d4917baefcf255c90a6b346816f6396bf21810fd27dd656ac109d3efefe7e96de17e26c7d0bd34606e3d64e274623ca7fe09b665d00da5230dc6e029df3924f');
INSERT INTO public.onceward_payloads VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543/2', '\x00656e6372797074656400e1cb0222bacf76d52dfc51d6b51577bb55ff90dec44312d129c6e03919ea2c829c3fec7898ac8c11f6e13eb7cb0eb9cb333333aa1a321ae5f47cb1ec76da6d0f21ddc0862ed2b78ab30abc2c7819688b188b4abf6e3c4a400b37360d87534f111169234b0cba66237e55bdf19f6a45092329b9cd0e50be1ce3d8c810f5921f0d52bcc0568b3e02ad');
INSERT INTO public.onceward_payloads VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/1', '\x00656e6372797074656400e1cb02225f5d5b199f63993f5ac984d28f425713e308c3145aa30ae367cac978f2a29f51bde9f3ab0c49421d94be9af982caf2c0c832a7735f2ee7aac17fa3803c7a9297009084427cfc105ee77cc8');
INSERT INTO public.onceward_payloads VALUES ('1367ddd5-2674-4b80-8992-1218c07b3044/1', '\x00656e6372797074656400e1cb0222ecb60146d04c9a71ce5842c4702e32e564b881c3328ce44284702c524fac261b4e5ac02ae98aaf642390561a0fcaa2185c8210956e9783559dca7aa43ab2f22e89ff09bcf706e1cf847a');
INSERT INTO public.onceward_payloads VALUES ('ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b/1', '\x00656e6372797074656400e1cb0222124f80e4977c04c6eb4518c56a5e5faf5edc88bb74bb913ed68651dcc4aa43a501e496dc72e012262a7bacd37a2787d762f0fcf84cbb212a42dff50079cb401e84a143b6623d14913242');
INSERT INTO public.onceward_payloads VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/2', '\x00656e6372797074656400e1cb0222205a4f59290a6a9238afbc09e8b104c78f7f7e6a0df61c3663e0674653460a25ba1af3534fb3cc2135cd3cda97a99c3ff088df99b529d2560d6d11c5a1bfda1c5410d9a49c2ba49a801a66ae8c307749be3fc238b0904864a3a9bb9fb6047c8338e2ada5f6b69d5ef45a06df570d97004d37e9e49025f887b2bc40e1bd75a2ce9b');
INSERT INTO public.onceward_payloads VALUES ('8666a8de0d048625eaf65ac5c67bf877/plan/7c8537a946178433', '\x00656e6372797074656400e1cb0222f7d3e3a648977cf9e570ec3a885d744f66ee4c087e45dfe7ddb01c078f1b0ef574b5d51007dcf3fd44ae046e0ae61985ce629ce445f7a8781ad2706b790ed50435b9a4ed6bfa229c307171b4bdba630a895949916c17f1e3f4debbcde8e62243490006b1be75a147b107dee1002cfb409d9ec46e69040869e6cdb8b23eafb9a0fb7aba06a5f67d5724c710943c9780e96156d3ef26b86b253db93bed12503df9e25e48e797e6e487c5f75f478c796ad37da0b38e29668213c96f9060931753d993693a9bf6388a8a6714cbff0b13c181b4323d9d8b223b471eec04be891001819b5a9cbe566bf00aff29e7efce69552c75b03c5b712cd955673e5c013d9e');
INSERT INTO public.onceward_payloads VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52/2', '\x00656e6372797074656400e1cb0222adfb178a3c047b795630f20fad468fd181d45e77665369f911d53e168fb211dc094fbbb9f9aafd22777e5789db5f665851c6e53b562de186d69ea44e01f805e8d523739e42b1637dcf13da3f9dd12f0e056a6954f1da39f0767331f00b72904bbd35d544c7d0fb141dfdc687b537c4769c0cfa05101df9e3883b2664f81af535ac87');
INSERT INTO public.onceward_payloads VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52/1', '\x00656e6372797074656400e1cb02227a9635ecafeb98e7e51db8445f0e9f058b19a22d06730a9f3bd35a109cd1dcd813f3fbcac42edb2be4044313b843ef1c2fb232bbb157e8d1dfe39843d2a625d36e0d573f490e51f70b6264ed0b674371f72ceb9d896cee72dc590c3738e125bdaa8ec1876f92f18cf7c125c53d0859c8d8ea309ac5b3eef4352faec492e639f79b1d6b34e8d36aa944a6764de24b0a991fb296813857d4aa44b1a31c901fbf19e6ac0d562c2f339df792cc4de0cc06d6ef2a01a23d05a4198f8ecc4ab9e2031b4e9a9071337ceb6e7cdd848f0c56feabbe4746');
INSERT INTO public.onceward_payloads VALUES ('e56d7ece-34c5-4afa-89b8-9a4793fc080d/1', '\x00656e6372797074656400e1cb02222ba5289a16e184cb9764ed397bf0a3a6f68d0a6ed4010895cdd631d87af16ead2896695f93aef59554d21fc06709511b0616b21468fc7e49dbb96c3ce48361b5546a4c108b73625b78f5d0d3ddd85ea30c50134ebbf08670ea234e644636b1139a0c4dcdc4b0a67317d5111566e8130eb7758b93');


--
-- Data for Name: onceward_pointers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_pointers VALUES ('fd7b2b78b8308c049a2519adfe8a59c0', 1, '808754c84630417d2d3d1f13048e52f1', '{"id":"fd7b2b78b8308c049a2519adfe8a59c0","version":1,"workflow_id":"808754c84630417d2d3d1f13048e52f1","entries":[["f5e349bc-0333-401b-977c-09c6f6956c52","","b84f2a03",""]]}');
INSERT INTO public.onceward_pointers VALUES ('94e50dfc9e0c96e52031945bfe5bf86b', 1, '00cab1bb2afdfcf4fd71cdfeb56d84d8', '{"id":"94e50dfc9e0c96e52031945bfe5bf86b","version":1,"workflow_id":"00cab1bb2afdfcf4fd71cdfeb56d84d8","operation":"3375d88a-57af-491c-9c19-486160b3f596"}');
INSERT INTO public.onceward_pointers VALUES ('227aae1957687a742820e9f62fd0aae2', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"227aae1957687a742820e9f62fd0aae2","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["c3077939-c93c-4e30-86e2-2f797961db7b","b0625e9d137d","dfcb59f2",""]]}');
INSERT INTO public.onceward_pointers VALUES ('f3e21c0f5fbe195a1e3a66f545f47f2d', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"f3e21c0f5fbe195a1e3a66f545f47f2d","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["c3077939-c93c-4e30-86e2-2f797961db7b","b0625e9d137d","dfcb59f2",""]]}');
INSERT INTO public.onceward_pointers VALUES ('ff3318e261453d2fb0e8a8011a1cf55d', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"ff3318e261453d2fb0e8a8011a1cf55d","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["c3077939-c93c-4e30-86e2-2f797961db7b","b0625e9d137d","dfcb59f2",""]]}');
INSERT INTO public.onceward_pointers VALUES ('20ac5af6f53494ed3e1b8da7665ad288', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"20ac5af6f53494ed3e1b8da7665ad288","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["546c42b6-5477-4c48-9f28-ab83e43086dd","b0625e9d137d","e4cd8a1f",""]]}');
INSERT INTO public.onceward_pointers VALUES ('504dec709324f6f96399de1aeea48d46', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"504dec709324f6f96399de1aeea48d46","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["546c42b6-5477-4c48-9f28-ab83e43086dd","b0625e9d137d","e4cd8a1f",""]]}');
INSERT INTO public.onceward_pointers VALUES ('974c51b7535f2606c033f4ba67ab73c9', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"974c51b7535f2606c033f4ba67ab73c9","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","operation":"546c42b6-5477-4c48-9f28-ab83e43086dd"}');
INSERT INTO public.onceward_pointers VALUES ('bf5186ee55dc301c36d5a6243cc0f54a', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"bf5186ee55dc301c36d5a6243cc0f54a","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["546c42b6-5477-4c48-9f28-ab83e43086dd","b0625e9d137d","e4cd8a1f",""]]}');
INSERT INTO public.onceward_pointers VALUES ('c1db3626e623dfc120a1f53539f5f41a', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"c1db3626e623dfc120a1f53539f5f41a","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","reached":{"b0625e9d137d":2}}');
INSERT INTO public.onceward_pointers VALUES ('0f3c864f1da6c8eb645d639d0ab61468', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"0f3c864f1da6c8eb645d639d0ab61468","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","operation":"b63ee84f-011a-41c9-8274-d1f277f423d7"}');
INSERT INTO public.onceward_pointers VALUES ('e0875351fa97d99670bfc1da70f4df57', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"e0875351fa97d99670bfc1da70f4df57","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","entries":[["b63ee84f-011a-41c9-8274-d1f277f423d7","","57d56d24",""]]}');
INSERT INTO public.onceward_pointers VALUES ('96d96a8133118491c904073e569e1fb5', 1, '332c1853dea12c9942cce37ea225d4ef', '{"id":"96d96a8133118491c904073e569e1fb5","version":1,"workflow_id":"332c1853dea12c9942cce37ea225d4ef","entries":[["f0fec0b5-0469-4627-a71f-13f334a5ebb6","","ca4e7515",""]]}');
INSERT INTO public.onceward_pointers VALUES ('c38e629f83c3ae98d9004685e1dda086', 1, 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', '{"id":"c38e629f83c3ae98d9004685e1dda086","version":1,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","entries":[["dfd10c42-19f6-4714-a1f7-bdf42726dd49","","6dba0e33",""]]}');
INSERT INTO public.onceward_pointers VALUES ('1c11ba6ba51ca93c970fe8c1179e6a00', 1, 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', '{"id":"1c11ba6ba51ca93c970fe8c1179e6a00","version":1,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","entries":[["d1cf77bf-1247-489e-b1cb-75ca256b763b","","900fdf6b",""]]}');
INSERT INTO public.onceward_pointers VALUES ('7aff5fcab2ddf12b4b4ce7cd06f646c4', 1, 'c61e45b81fa31acc14d605d49aea4a50', '{"id":"7aff5fcab2ddf12b4b4ce7cd06f646c4","version":1,"workflow_id":"c61e45b81fa31acc14d605d49aea4a50","operation":"64541dd0-e970-4b7e-9837-e106cb67074c"}');
INSERT INTO public.onceward_pointers VALUES ('9dabcfdd0b240d973e9978c0b432aff9', 3, '7a2734851e3ee092462114d0a90aa000', '{"id":"9dabcfdd0b240d973e9978c0b432aff9","version":3,"workflow_id":"7a2734851e3ee092462114d0a90aa000","operation":"77de7836-7716-45f9-a808-963e2aedf7b9"}');


--
-- Data for Name: onceward_processes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_processes VALUES ('bf3addf4d6baf202', 1, 1798874993.962298, '{"id":"bf3addf4d6baf202","version":1,"beat_at":1798874993.962298,"stepped_forward_s":0.0,"unwatched_s":0.0,"clock":{"boot":"23dfa961698494b6","at":13092.024384673,"least_s":1798861901.9365668,"most_s":1798861901.9366612,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":0.0,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('b4ea0fea35625fcb', 1, 1798874995.159747, '{"id":"b4ea0fea35625fcb","version":1,"beat_at":1798874995.159747,"stepped_forward_s":0.0,"unwatched_s":1.1956579685211182,"clock":{"boot":"23dfa961698494b6","at":13093.221292111,"least_s":1798861901.936563,"most_s":1798861901.9366639,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":0.0,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('00110970b6c71012', 1, 1798874996.301067, '{"id":"00110970b6c71012","version":1,"beat_at":1798874996.301067,"stepped_forward_s":0.0,"unwatched_s":2.335141181945801,"clock":{"boot":"23dfa961698494b6","at":13094.362564833,"least_s":1798861901.9365654,"most_s":1798861901.9366653,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":1.1956579685211182,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('ebb01d600f8d7d19', 1, 1798874997.186337, '{"id":"ebb01d600f8d7d19","version":1,"beat_at":1798874997.186337,"stepped_forward_s":0.0,"unwatched_s":3.218736171722412,"clock":{"boot":"23dfa961698494b6","at":13095.247981841,"least_s":1798861901.9365602,"most_s":1798861901.9366803,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":2.335141181945801,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('2607b618a66fd573', 1, 1798874998.016983, '{"id":"2607b618a66fd573","version":1,"beat_at":1798874998.016983,"stepped_forward_s":0.0,"unwatched_s":4.04764723777771,"clock":{"boot":"23dfa961698494b6","at":13096.078583455,"least_s":1798861901.9365654,"most_s":1798861901.9366646,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":3.218736171722412,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('34d375f3e7057134', 19, 1798875002.730219, '{"id":"34d375f3e7057134","version":19,"beat_at":1798875002.730219,"stepped_forward_s":0.0,"unwatched_s":5.094074249267578,"clock":{"boot":"23dfa961698494b6","at":13100.791336357,"least_s":1798861901.9365003,"most_s":1798861901.9366837,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":5.094074249267578,"padded_s":0.0}}');


--
-- Data for Name: onceward_retry_counts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_retry_counts VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6', 'refused', 1, 1798874998.069347);
INSERT INTO public.onceward_retry_counts VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9', 'replayed', 1, 1798874999.1124868);
INSERT INTO public.onceward_retry_counts VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4', 'replayed', 1, 1798874999.123335);
INSERT INTO public.onceward_retry_counts VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 'replayed', 1, 1798874999.1102982);
INSERT INTO public.onceward_retry_counts VALUES ('11fff428-8f4f-4570-b944-c04a034131f4', 'replayed', 1, 1798874999.1307168);
INSERT INTO public.onceward_retry_counts VALUES ('3375d88a-57af-491c-9c19-486160b3f596', 'replayed', 1, 1798874999.099707);
INSERT INTO public.onceward_retry_counts VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a', 'replayed', 1, 1798874999.1252584);
INSERT INTO public.onceward_retry_counts VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 'replayed', 1, 1798874999.1332128);
INSERT INTO public.onceward_retry_counts VALUES ('4a70337e-05c8-4586-934b-00b75437b12d', 'replayed', 1, 1798874999.1433496);
INSERT INTO public.onceward_retry_counts VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 'replayed', 1, 1798874999.1298842);
INSERT INTO public.onceward_retry_counts VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc', 'replayed', 1, 1798874999.1462433);
INSERT INTO public.onceward_retry_counts VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c', 'replayed', 1, 1798874999.1273382);
INSERT INTO public.onceward_retry_counts VALUES ('6f5249da-987e-4b78-960c-211657d40f7c', 'replayed', 1, 1798874999.1210606);
INSERT INTO public.onceward_retry_counts VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8', 'replayed', 1, 1798874999.1149716);
INSERT INTO public.onceward_retry_counts VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15', 'replayed', 1, 1798874999.1008046);
INSERT INTO public.onceward_retry_counts VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 'replayed', 1, 1798874999.095208);
INSERT INTO public.onceward_retry_counts VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5', 'replayed', 1, 1798874999.1471074);
INSERT INTO public.onceward_retry_counts VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 'replayed', 1, 1798874999.1018174);
INSERT INTO public.onceward_retry_counts VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 'replayed', 1, 1798874999.1290927);
INSERT INTO public.onceward_retry_counts VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 'replayed', 1, 1798874999.1315207);
INSERT INTO public.onceward_retry_counts VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 'replayed', 1, 1798874999.1261597);
INSERT INTO public.onceward_retry_counts VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af', 'replayed', 1, 1798874999.1282198);
INSERT INTO public.onceward_retry_counts VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3', 'replayed', 1, 1798874999.1409018);
INSERT INTO public.onceward_retry_counts VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee', 'replayed', 1, 1798874999.1183534);
INSERT INTO public.onceward_retry_counts VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09', 'replayed', 1, 1798874999.145305);
INSERT INTO public.onceward_retry_counts VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329', 'replayed', 1, 1798874999.1201155);
INSERT INTO public.onceward_retry_counts VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7', 'replayed', 1, 1798874999.1030195);
INSERT INTO public.onceward_retry_counts VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 'replayed', 1, 1798874999.1174276);
INSERT INTO public.onceward_retry_counts VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313', 'replayed', 1, 1798874999.1192513);
INSERT INTO public.onceward_retry_counts VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 'replayed', 2, 1798874999.1079853);
INSERT INTO public.onceward_retry_counts VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512', 'replayed', 1, 1798874999.1323805);
INSERT INTO public.onceward_retry_counts VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6', 'replayed', 1, 1798874999.1165295);
INSERT INTO public.onceward_retry_counts VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97', 'replayed', 1, 1798874999.0966418);
INSERT INTO public.onceward_retry_counts VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3', 'replayed', 1, 1798874999.0926816);
INSERT INTO public.onceward_retry_counts VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52', 'replayed', 1, 1798874999.0982969);
INSERT INTO public.onceward_retry_counts VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce', 'replayed', 1, 1798874999.0939891);
INSERT INTO public.onceward_retry_counts VALUES ('4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 'refused', 1, 1798874999.0871763);
INSERT INTO public.onceward_retry_counts VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 'refused', 1, 1798874999.1022704);
INSERT INTO public.onceward_retry_counts VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b', 'refused', 1, 1798874999.1387618);
INSERT INTO public.onceward_retry_counts VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387', 'refused', 1, 1798874999.1189094);
INSERT INTO public.onceward_retry_counts VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 'refused', 1, 1798874999.1011138);


--
-- Data for Name: onceward_sign_outs; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: onceward_tallies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_tallies VALUES ('2f4113d8993b61684f09bbb61bb20c85', 1, 1798874998.133088, 2116065600, '{"id":"2f4113d8993b61684f09bbb61bb20c85","version":1,"changed_at":1798874998.133088,"needed_until":2116065600.0,"private":"4csCImHxEc+kEHXsM7UmBrd8rtdWzW16sh9HZu1xmi9X1VgUY3i0U/nhN19JT6+hXBZnHGAP6pcmHjfFMxiMxqJBasMgPeBU"}');
INSERT INTO public.onceward_tallies VALUES ('100c28b116996a7d84da16c71376488b', 1, 1798874998.14397, 0, '{"id":"100c28b116996a7d84da16c71376488b","version":1,"changed_at":1798874998.14397,"private":"4csCIkx6OFEdX47nfBx1SLWFuIVP3b/wVQ2dlumXCnwkoN61OE/HLw+TqRnwZw49zELPLKdUHr4jFXK9QFxQ"}');
INSERT INTO public.onceward_tallies VALUES ('findings/0029981249/2607b618a66fd573', 1, 1798874998.294171, 0, '{"id":"findings/0029981249/2607b618a66fd573","version":1,"changed_at":1798874998.294171,"private":"4csCIoksigTRhNTbmNPLqkcFxWchYNEo4wn60+wP5iLp08ICCJgbAaI/XG/c70nlQQ4wMdQc9TZnGhjcAB3R94bUBOWoa+HlWvltVi8gJSSB+T9eYhJ7FIJfBm2eEcfBaCM3r7pG3J2CUWhqe6zw8sXsG56w4QepfO1pTb2w7zXAEr3kgC2IFY/sYlJJT80bRh9gSPksbgwiWgjk9cJzl5G9zOFOkHPfqzWIrcVVq0N3itEe10vK5FXpuo8wn092zR+/qFExyVNKht6CqWQvZk9xDpDV9B4aUdJFore/wbDY7uYQ/oDx126xwKPY3OG9Jb6j6PgFQouSH6U7FueCwiXH1U+c1xX5pTKmpIjWwOvQ8L5r7Fc+mjqSnYq6vtsWDrs8lwQ38Kc5aUziQmaWLNKsz/z8hW/oqtT6E6ZSmdTrNYtkJ2oad7NgDSjjMItZU2Yv/CEgU+0m5Q0hKiA1Pdu+CEa9RGDfmxA9XNWhS7aEpqziw/AKVsf2q8odrGIfzNJZP6AxJDSdizuxe46XmOmjIaLFwy++nCueKjporgKIdhmwOzt460JeTMpxKR+kLRZ5b/9E5Vn4bcAS40NuQRy9H/NBy4mKkSWwhycbcg8BrBjpgNWdCq0WVOgX6wD8HXtijURO/Y9HFZHvQk6b4wvVm8JaABFwVnlvug4oRxuXFexIPh2aErzcW4iHmFeAp+9RW8gvODZ3E/eY5fuZd6OeixGEa1SqCYXKTss5o1WSVYGNIaGbgoEXUlFX3+/qAO5q/8y2OfvKZ4xIfwuPrmsMtNtp0L8sDZeFr+hHB56m9pfhnIRHYGf6XKZLI7dLxoYuIRhoIe5h1pBp8uroHHJnGcZl31hVdCCcRTCGaJJNfrilUIexv6g59DN86v3KANEAO/f4v+iVM4b/PdY6WF82ZP6OuKZxs7VgTWgennaQp/xld4ZLWFjQPVzZZYFCMbK2cVnHW3aM2bjbewrxdok0BHND4sgShIVoO8E76W9o1YonoSp7zQBIJ4k5o8IEBakj2rF07nkVJ+V+f3YerR0N6dRqQd7L6kKyyxykvhOeL90KC2X4uBzhtI0CJdDRXIbU7aLRj0ZqocDYxa+q68LyabcVSQ8lEvTLA+9GYQaSWQk+6NMgNhQ1KpASnStX53S91c+U1RkWUPZjWoGRENlVlkCoGFL3dzkV9o5imQ=="}');
INSERT INTO public.onceward_tallies VALUES ('5672f61e5db7c0540a4f4f4ed06f77ef', 2, 1798875000.078093, 0, '{"id":"5672f61e5db7c0540a4f4f4ed06f77ef","version":2,"changed_at":1798875000.078093,"private":"4csCIvXXkjRVpzVVY+n1MrgLmmx2KDPVbxbHzXunvGthIN/0BWhiuzvKyK/yvk/Rilaf1ub+7cL/AgeW5dGiR5bSMHFyd3RmtrH0Z/u9CvCHUVV7dF2F8IPZlHoemWNcG4WX6R+xQHyXRQ74zhXy+6oUjoVZJR+2OD/E2JmP/lqBMwBH94kh"}');
INSERT INTO public.onceward_tallies VALUES ('findings/0029981250/34d375f3e7057134', 1, 1798875000.078093, 0, '{"id":"findings/0029981250/34d375f3e7057134","version":1,"changed_at":1798875000.078093,"private":"4csCInw0uzVH+FYpCy1zVPU0IYwyPZ3r5ZrHWKbCWV9iUSvYxrL6/K6WL/vjOkK5LmdFZH7z+ksJiYSsIvApB8QKN2MhZihf8V5/xBbRlTIGLaog+GfDYZSegvYJLsPgfTODk6eXusAQRJUMCMKCjFYLCsvSnEMXrlstZVKhGPD3PFBOS0j1ryMif3YGto89f5zUlQpPPhaMux8Hw9wNJGFKUgnx+WUui6p54rufQSfdLqJ0wF05VAF588BZwwnRHjjHQnRl5Pr2FJEyNFXET+j4WoDiMNL6u6SQQp4/uTohQ6/qASAIl3nhpth60MMR+P/69gzCjyA542ICmt2eCWLEQ1lFulmWBcsxwk3v7M8aREIWuYg6ujxtn6PNgLIfzg4aQmEo+1kVQUG8lRUfp+R958z4vYHL/TRePkx3bt1h6c+LD5RlxsQuPGKYKE0T9KQMm0xmK4/3CaUqRyndsGzdLBKj2grUI8+wglXaWyCh4fpg3QIF8Q4EXtSmOkSIpbpYYs9GTZ45nelH+3QwpeSdfPqR8K0aP8RBXPFVTkv7eg00t41Tl4GgqiEX+/ADbQRj6bxbILshF12FYSK8JNaM98+GveO9zdlPwIO6Lb/eFTJT3paW890OwXDdFie/R7IS2uRzwxDZVe+0DtnDn/+UvTbqcAnpoVfJ8uuhsqWJ9KB9TMroi12zKCGtKRno3BT8CrqqIiTEXPCqUvL+7ooPSTe52UUS2AmIgxdhbo06rhg4M5HYmkcEGm5iAmUtpBtf2/De4jbJVkiTT9BUfA9Jmv9EXwyNrJSFOOVK29H+opinm30NFSnNEpWMW/D3E9kknyEdyw7XgXUbFl9Myfo51W3zt+iSYNAJjMxTHREcBi6+q7OGaD6bgDeT0p5cnMFa1FlVxI0u7BeWrI2KP9S3aXqt4KdMeZXa3g55s1K+q19vFI2I32e06v2mLtSrku6GCy6l0dWydMLIpZeFeUmh0rjDlTGhPHw/JW2P32gWC4A5foA6C9o4xD0fTtkWyiJT9pJsMV5JIsr6VNYoWuPYtaZD7z6MpC40lm2WJklMhbyA9khuxdHZB1R3B/znpWl/IfkowqrkXwLDDeQqJDzMjSrSNCJxGEYRqbdM2J352dXD6S7kitjcRWCvwsiVeyZF5eM9wNyTliIAwOgFQxEXFXhCBVxQUG7W4crotwqJl5/IMSn9aCds8ZxMuUEPcsAA1SNq6EKtdWDrHZ9MyoPHE0ngZtf3B2P+KYG8xO4jXS0QPPvUgVVD/WCi+mh6nNCv2JuzTgXhxK4ArcpyR3DqLgu5YjYwgHXs1GOMqx6O/8VAZUIFPfsuX9BloehJeXEWvLzoWBTX6/g44PJffS+vtvGLHskKWOY7mvdK2x1yYRicSWyBJPCBearynv+w5fi/pwBa4Sh74dI4Hxv+d24YLT0mRhn/Z+sSnn8vzwAa5Oy9hH+VHtrLAGh5rgADp67nyqWm/FfCWwtypf1M6LhHG00n+tQXpSl9e/nKFXNufVDTJknddGvipIwFK+4WkAF8orRxQu61Ykx6z45pr9jpDOZiaMvyz/zkLCv6g0u7bVeFPQiIhEFsuHbhdQz1SSsFxtvap1P7d0HcWXiSjOpWioaA3uOIW0bB+MZSCHmZLrOfx0bpJbCaAmmqHll4RU8jozbLbbqyEyz7K1AWDg/PULjOJBJdsak0KrZ/p1QOPsvNjS9yhFQoXnnv6Vb09RF/1hb4JL0sG2Z6HKowHkPrfxPK3VqqD9kGO+ETPxtuxfWcEI88I4kKCg501p/AyMplWdqJRQqNSGArmzToIB6NU2cRpYk5rOeMU4aTXOUZCE27SH2dbqCVuWEKgkEFCQxOM3dEALXGGiMjUaM425cjJvslXhVutoIippG2fCF9HvOwIihRdnqOw3DEpHNkG+4Bj5b9xGGZw0MUId/DtKda5AnvpUFxrngfntSqvlmwgM80WXB+KwkGIm88zAGt5hpVnSl2sLGZCmns32c8tBAMvkgJ0LtRbRHSCVtuQ7OyRGzcb6cj1CKpoderO2mos3u8JFPQfu7ubjdU5shSHuhtYqRIRpT9rbVVRlGr0xoqweHE9CXtV/JsusoypGpveUXbAFfdQ5EdRpQr3LdfL7L58pKjYqnzQvBEUAAkPs2aMG49Qf8IyZwsQcAX0GMBffGi65KtRzq3HuEIwYGh3qCCOvyPQ1aUKsm/RPkI0PaR7W9p4wmsx8YSxMpYE9ga1WdNihH6eZpGPQYsatISaACjA3pV+9pPEhA4wyws3yXHeekdgpclrcX7iScmSXQWYfzAVG35eJFrCxl2ZXfIlSFbxk4LhWpIcVAgYvxZjGUjYAEWzg+hUVijaujeWlStkcui2Q1fOupThgaz6bAxewchZK3hrMG9Ffeyl3xiXo+cK7MPMPZw5uDoHZ4XOutO398j0YwWpH3pTwWNEusFcz6VZbq0/dKAVLFOZDtng0v/klGykrDb1zB+WUgo6Npc/GBv7Bmh3y8TkNMVWfR29DJFFHxEV0AG85h5mwgry7PyTwxE6o7YfkaFLEeV5Ete6UEk0uTTuStII82DqCEOvf513WYrCZgdWkEK0lF/pg5pD/0hU5DK78sED/gPWQcQcx6PZI4Y7+qt/UrOBg0B4aHCIXBPVYfO667oF/HUchG1oQbaJ9lD95hSAY400haErCTVcNjz0QjpRPOZ+glPNQT6uGnhXwjMs+2tw6NMvIM269IrWLfyv1sWeCJ2UV2RjRPMKLvpBUAH0eV5Nw2r0U7z5fvKB6uoRXCFPLAYTUcLKMq2PLPL6ocYZUn49MbWTbVBFvVtO3mN+97ZpJy4YcTqcDjBr63N9SJG4QCklXvBXWsaNlHOik/EHoeBFZn2BtTgcIsmT77RGY+VXkhK8ZLizqIp7Uble7Lovr7Mza6TtfpsSlehmN15vi53ygeJMUKpTaZJRKydkqZxzb/FMRwdtZ70BV4JgFWHyGLeTro2niwtOR1hGebaiejFpvcHDpqx+Fw9N6DU7P3u2otWFl6CIeHla/VwjraTwADCrLvWLZpyQf85Mg5UHMmV+jF4KrQ89dtITon8Ou4BT6PV8COoIb4R6JI5UHyZ7eKp/zo1RmF4fRfLjwqQTRXp0nUeWcTnUm4CL2BUGEPbn3jUqEwceRBqnuH992F4R6dnSumabkjOU1bDrjcYeRI/Iz5A1P7xY26g+WD8GloTaJl2Kbi+JVRDv7RxtB9RKCR7AyPGSMtp6V876wUsM85/mCN39zlRKamIi1fAOkWXb4XzD1vfcP3FccBvLl9yzfeKb/F6E/dRyfOrEU4W/6o2/K/FusE/UBpPg8QL1RSQPwDdb5MG8OjJhP5OWJjd8ow9A+kXTKgGPaK0s76SEuMtRWJNBO+u/HkU2GWcH2K9orSbcu0TL+tGJRumddf6tpH3NaiUoW2Z5F1J2lCiauajEzOz1VV+iHOoBLZLFPECSbahieVJw3D6wjAymHveSvYk4i4sNyzAS61fFXp01jAHJ4JbzPRzEml9DJAn7hB1+soJ8BAGhDPTPlxUfzIqa4+pyMpYmPOmBlm8gMxQOTiYTDsmfldcKoZjJcTyRPR6fJQ/+nM6pr96Mv0lnj/HMnJIL9yO4rIOgFnnAPg6Uk8+KjAsnO/dTm1Dcwe3PA3XXyTTh8dASV/l5rN1MooUS0wl5H0Kz4BeOoEdlPA/OFWE4AjWXa6l2JPZceaZNO46tAB4BXG5NgwTx8bKtKYWghMOkUPS1LzRWhCdr3VCLMjHnuvRS/tfvbAdjyee9f7Pr0ud5AgBLDASA4vaff8K0NpQtFKh7sPBAfa+v3p86GcVbje7QVhwiCcItj8c/0ChXCrBrV0gGermtHdkRmSo5nPwCAjrG5xap1uku0M+CYULv5VyxDTNgEdKGtgT4PQ4C5egHoLzlCy3SuQTHu4BqCwQC/JUEzrHCMwfSdf7JpwgkgiP26wf0U7sz3IEFoTKfncv5qwd+4cBvOBXtMHf9bDJFMOHQ19+/zGLipT2bUdp0CvjgwlYz6lQCuHspO7I6JauE+27DD99tlwkQLAUp3c/znCKkZJcd7191f8iqppi4CkAoJYVSUvWl2crqIA+j2UhfPJbxVusMw//fDCykpHukifVdirK2zPPhYrdFnKdbn+HQqwpIoH6yNsA0hS75pVieU/uJAaydEtzUYuGN7R4SdvBfuidsVNOJQ/CFoRJo5J5laXrQgMI8+tcuYwOZ2SkjmrCJhF2sRjCHIX+wmN8LVt7MkN6yFnCBRjn5TtRsNTzGHoeS3zkmO2aD5KYNDqBerVdKPNwEXKSHDCMTiMYry9avA0jzgFfo93RByUXPCkAigiFNqZZrFIFnmhVLLvoTOBT6Xy+I/7N2by67MdXGyjfWCb+YZMH2GI53Pjr1//yu1b9P6bJaFs2m8Tim2s4BOL9jfHBT+JNa210wGCQUOZNMNaB2iSwHO60zRzwF0j5B+rsc+yhixjXWT865R4zABL3Spn7W6h0TBQJDB5Dv6NJMD3ay7k7eWan68TlKZxTikl4w/7YN2YruJSR/XLjJEjwkMRlK+6EzT3eolrbet8Q6gi6TAG1st13Ig22Wob2EQX1iorBIzGzpbCT8WlXf4or1V0zX33JWAorshoZXbKk5EQ5I6LHd5b72eTaAorn2Z/2nmdMObOd36neqJDhOLHm4fiZWtUnPuB1PTZvdGSct+vrjI6puSVTvqQx+1VRo3TF79UenSyaWvaQ7139efbqCj38Moi0R6H8Bd496yBEl//mo2hLwLrvpVQazPjZErZG3yazN46pNKGP58Evm8rAw0IFSy/wPQ2tdufB6dBYtex/RWCrGvHTCCsvY4beQAecaO1GZrRnETXxVubZHqpiWEg6moRYkGXtjs8Lfn8PXoSmJ4ggQm0CnQcyntz4OKQjk76zMVU1S361O7n4GOkuq1vsFPw26mLSoR4ayjGlJEl+GPUKz5Sd1+iH/D3vPeS4zShQviUUoY7CpauiEpCxFOg9SrWlOhKkSog5odD+f/yPUvOqkfjZTcf7pGZpC4tWViV5pjIVtJd6UP4fKMzGfuqZNxxbnKYg09Uc3cR+HvDJxpS0xrN0rR8fofVdz/s1bGiZ17QNWnmQthXYj1kg+Bs5uJ5OsemsfuNflaHSI6hmQA0WkN1xpEAVKL4065tkC9wEkxL25nYQ7TGuiBKVENBl+AV0ywxJR/LqsS8+rcwgJbpbohP9aajr66oFHq94HihS+OD9wfJ89NxYWNp/J49EaFRb7JfaFlgaDgDWBW0kKxJNwLkZ9R14y0cGTLsAb4ZtGgfAh3CXi6H11zq4YulycDWndNEOKCeefnWirSuuNwi6vRH6JRQmBLdkiEJUfyhex1cJJfFI9iVZ0MZVIY+eqZvDRHyPOE/Yivj6cqra/kNDTIYFlExkGG4+9h/OyF1zUmKhPG4XX1Iof0jWIyAMsAhUHcmWiT+NE/FYqKGkJMwKfTA4QVW9KaV49OZnbJv20hcO+6yP4xUkmpUDkhLUAi5CUedcufTfuuS+eWhiziTmX+Rw2PQiwu/QwTwm27YBn3EyDo0KmwiJSLZJqKBc++YqooEZvIu7l431m9G9AjP1C+9Xa9LyUZdmLho8C1gZs6SvnKeKFQc75PZZFe0RG7SS9kQauFpBL91TqD/d3lDyQSL2XhffGOpAopuCOlOXCroRRbIpIIBLegrQ8zrfHiQvcplWnrUUpiYcIZqGYuCpoaSnSj9LTO8RF1IVV1CEpia6KIFwCQMtxiz6WOC3LTkqj0/69A2vsWWoXzg0mYy4FVOYt9B8A5fFzzAdCCB5Rkcqafr2ON6ZLY+hiP3i0hmkXIQgsXMZgIWZ/heV0N8voMBjiqWYg9/3EaF2QVppe7YUMaVEM2x4SsUpqJ2Pksc5Nh1aCJcyEEcdq1kJcAL/BGqF68naSJB6zf1bR96N9NBubRbZXo8nKqc/aSFOO3ML3dMgZoCurUFJYMJiWCf32Ybfaj/NDO3UIdWkogCPpicGJxoO1cmNkB9pXQvNH3V/E+u5SXScYOThZDTbA2e29cO8paxXkf6YnxCKdlIpt6zh/8nlzHSdQTPjegszRZuquJBeEiRtEDBInrRws5dKwy5Zt1jz3EhaVfNzKlZcuZZRVD+zKmyK3NmBgpcq1Syy1wdER0OSQ2kQBgYpu182OKiiivCwWjq2A1BfejhjABU2HuVlCtFwW3xikTY0UnDUb4c9uHQLMyTc+FUZrQ6dFpWWtc8dzdgb4YWldlIJQ2fEi4JT2onnCYmiFZ2fClJCMDv8FwDzxWecCUBMAMOycNQQBNfd1dSWEEL9qA1xG6jKXtgWPpum0XFtRuAEqxPqo4KsVglTXA5hJW9dcmbBjpBCUATdfq/kNfzU4e9/L28dALLfGAPUGAbXZwKFAje9pCF1XCCFlLrFJQ1J8vPW90CwXodzvZuaRahdnhnWJTpuyWl9MF1XVI4DMD8w75BG5cpvKKMwgTzJHkrdoDjV9mTWOtG2u9BIXcD96kesx53VP4wkvY19GimrYXtl46BuHE+XOh/eJJyX6JG5gmgFK51XgyEcVOdWcyf7Snv3qvvJriJCSFpYHlpbUvum2OKd7YsID37Un51LArBgxw/VelOoeHWeS8y3186D1MlcmU4Q/7M9DB2UHzLuYaQb4mmfKrkXntNCZmPrZwphPtlRAoi1OltDS+pa6ZfZVKoOrgvNrbTeo4OnuptuyAJqoNo6pwmlQmf9np2Xg8eGrZWq36AxGRlVXnjhu0EB2VE+S0FKu+/QG+DsqN7lOB5f4tk7415DSB2hzZ9zju3mLqXwd7HENv2yKswY14siQcVm0fVOKlOPNUafFcQE3sgIqVsoNnVALjboRBQTJ+knVhT+IkwNHVpTRL5KV6zJC1d7N0tzgFbcE+dcNI6R+i0ygEjm30vaU+oFiGzoak04gwlDVC/O+KhNyejzgxMjCQAgVeJFYOEZRLxXEUbiDkvZIH8IQPyMlpGOU3t8graNQKdoNIpZtDO85syBZfWKBwxf7NylDzsox8H5TVWdr/U8eODsTiIiP39qMjGImnVYY5vh0yuE0LyWBP2hB5Ma/YMugCQzkN9+OuUu5LtCNEunV0Kfc99kuWLUF2yC8PjQUgsvbDroLjpJkPC6xo1lRoS+K29MUo36mQ5fG8g2EBZD8GdveOqCORv6NdjcNlC81o5+vJBGkOG4zA/QZLUT6u14tyzImknFyrqCBwuCCcJGPgfzP1sgveZ4AU8HmmtFb9K9fhz2vupYTolPhlMPVKDIhbplbtOpf6Ckgkv9QP49Q2P5SGaOohdWr0rbe4/nGFtz78GW1y5sAlPcz7OCzWGZdwRbTOEAS9sh80xhq+iyt0dVupLC58ov9Sz+k+scM/ezI92HGPq9U1IOdFa9WpRMaV+HiNNpsdJAwXeOXKkAeubkKkctbUP13otQABbrvo4lWNvI3pqcynY5vQBObK5HQyEn9kJipMWiyQNtekaj35DdMg4RbrDdehPT2sq4hMAlcQSqfJHCRpJNnTc7+XvphggKHtDkwGY1OON1KNGIe1KdHLjyOgQomoJzrHm+5ucubY3er3gjpgGVN2WfIAWj5gvUiVGLXGhsIzOhgEYnEymPf0xMm0hX4OFaVG1bQt/T6pr5Cdk9uwJWLZle+mWY5dzRADdQPnhIcRVeBYIkvRPEA+l3h2dl/lPII+0s1lXXTxhlJ7HIvNHQfbvE/MzR1h8PcaHf3OHsqEkp7Ta+l8kYIq41a5nKMduryLA525LDjSBbr+G95t4/uz7cG3e5nm7jQLx5sMTxa1u1RNU4UdkakIPYYy44LPI+2N5bPlstMGjZbjYVFUjjO77VwwsRm88GpYClVfcr2dtiUl/KcFn3d1FKGGBY9E5ydjmZSVQP2GbSJgEEPsZzt+E1XDVIS2N/n6q6Efhvkow9l2S8hYV3kCLm4vSXt455si7Sv/rgNy7BBebF+8js6wD3qP8OdUB9n5Cjnz8lgV9gANhDa/8mkNZm6C++ZBoClhtSgt8g31AYcXV8x2ULsY1VByW8t3XuCoFCdKDbIPE+4URMhE8pMxkGOwsHgNi/ClRq76iFvFXPlb3kV3BURFN9s39YC5+iCVDcH5Ej5rn7COmpwE56WfscFcKsvuzNrGIvSLIC3azEdOyeygm2+aAvzHrH9oniOIPUP0jof08IlRfehA5k5naSOsl0z+6WxvYxETdyandVZ4wpWKyK68hkzL1aoKmsQMwHh8M/IwB7xgnm31M//fud2s7x0kq+qpCCRachltoKXptjaxYy7PrVw8potptHVVpSm7OxQB9YNMgu7xrLg4+BpqOOGhVP6WJqfpUaXx6YFVPVAZxx0/sDAch8GeY1MqZ9GIEHLX9z7bfPeWp0ASLe01MdGhmZX1dzcdGh5/Mul8zj+wt6NbAotieW57RiEzJzt2RWLLGjEPZhBeaadRdMwIJ07YLXZKNc557CpZvQMbAxvUaQ/QoQ4ubQsbVL3zx/9aSW4HFXu1iISVvWl1SKjhNqgHnrehkdcLqV9Wp2dqnpEtn48DOOtAJZDVfJQT1dtI9Zd53jbZtHvCyjGLgh3YnLrTkBXWjCLJNcAVM+6fSLC/PiGiufijNdDFU4dqsOMTjq+FwC5stOzZNgaEk+7MmyxKP0SbsPdCmyN1DkJbkLRj/JoVMZJHrVIvgDLiWOQEfmXzRLKMbEjAa3yHQky4UqWNDJjA0UFX7ROvj9yIMR4GDBJUcNBQhgkpCNPSAtNrVv5ksay77REzhWu8Gs35BozbFW32UFXI24mZHxgzAFhR+QL/X1viGwSzhzhCNIyqmULMmP/iuh38TY2KD3P5ZHjxgnMGhpRBr9shNkORmJy6URQXsWvk3VECHw30rNqPSnck1IktT137GRA5CwY2NQEiu3DTTWNXhpej6dXo5p/hHWCIEglEGffarLy5NOy5Li3V2FZkk7geRGWeia98GNeUPmMgz07uQ0EqobkY5LmsYHsrYp2ogUKprSnr897cKNdACsNz/0vpo/q42zDpC/eYyuhXSSeVsRquO05mfy+c9k7zcUs3B9e9vCAfSoqLzKUPIKjYB46vMFH20FIUZTuQgDwsTNGfECxrUIjx1SU9bwMGXc1oWMVV4Y7drfa8BXBLDsesW4iQc2tZxI81YMrBDya7VGGfEvYEMHmxexz/aY311StKiDwl9n4n22X7K9VLPc/vMXm7XFzYQ625UKngyjI9RENMrnt7gnjtJYuxO5Ljp4nLqiEgI2Fc3WXs06tLsD4xs1cjPF+egr6z1O7a36rxP2My3Dad1X8kL5R5YnbgCnt6Ab8txCv5TvlHMu6Da6qKpZ1+KjoCIWoAZOvJ0PZlBiDsEcbN68yx4qATETzgx7u0MS2eO10jt/oijH+YtDfiP/2HkhYcVAiItlODsrgSK0U31jXVQI8xuKGiJLyqrMm6DRMHhE0F197b6LhkW5g56kDZbnp7bLGqp+7zivzWFVwsmi8fUVCe7QbULu0eS6v6GXCgpxcZb04LIlQWdgm4mm8mIeRh0kZzqzGr0qEm8XTM2FpekHDXKiNWAjUaqAMKwehRtONOBPtR9eZ75ky14ut0PUb1AfsboTCpBGz1jvVAi62VIqnbsjYkR1cQBWPRTKKclFyuhT93ezKnv5xgPwTAowvX1CNtYXV6E/IcuyPb4eYSrIRzmud+gTuSS3Sc0OJ6VzU9RZnw+9ixGH/AZDYNxCYygPqcsjAY4cjUtgFiBo0gGjvbKlEHr7aiBoVcib5fKr1P2bWmek58AXFOcoNKeItcCsYwWk7oVctefvEXVXG5bGLwW254xWeTe0Z1wER+nAkXANDJhTCouX+drD/q4k8cU+UIaQXa0c3Xl5CWVohuNGhMlCDriy28Hlvk+CmFqiSEN6FFLcoghMxknwb+1LeEmAG1AqgQsEF54suklJJ4REDVwk9oCiX31fVH4Rkng+pzlihIpS3+MGiv5ZCAh2mCkeo4z+tQ5tlcygksg4LglXmrOE1eDRobzdZ2AcSv4Q/G+HeMQGnvAisj3HREI7rBI9xaQuQsjoJgAkcOsEkbBs3t3xfEIarrHHPJ2mCh8Knq14s6SPKqPcTP31lqNDfgjH5YZh1JM/+x+U4Tj7Xw3ZFxyz1DGPHG595BMHP0TR6T786Ikc8E7nXUmD/8km7CWo2OfP5TS8oRDMURShgzq0rWBpdfIMvZPwDVLys+MjdQ3vK5W8OkOU5/QoDj1ImeDX/lDXmry7Qjzw3ewB2qVFja8SDa9Ux3Kw+MLrXBIVKDlSrMl2xvdXXlG8iOstuAvi/ElSEStpmDMgGv7/VRXX18eEoTe6JWXUTXjgNpsk6dRKcr75xKLJEmWA/MzfZQYGhod+R8eC+l4RSKL9/OxVM3amsPvHjW07ZiPVIwx64Pz3UnM9ksoJGYgd5q6Z7NLTGR1LqLfGmAtWV/TSgQS7gwaFq9T2YkdDt8UUFVgZLbaahGnO4MuIQTOnzSuQebwUnJb2u39KbxU4aAJHDSO5zSm2dZSZtGzwnqn+hYIT2Dw213XLkG4FgfLQ4diN9S46BjyydcPAXPck5VH+uYxbhf4YzN7drcNprEtmyU794qHHnagr9Go7R/jnHzA+VDrk8goMTRsyWTNchjRu3KluvcClLATbjfxQf0fNocHxxPskwT3GGI0qTKpeFRwBvFMAButuvsSvY2LM+oRmLANePub0AvKu3bv0XeMim2hZsWW8JAGL5ibGfp3mS67yOlD76Tqrauz8FwQpmaIQosYD9E4nMbSlvywIYd71YYLXCMwLnHJ3sHbqEQKLoPAwTJWxTsHREv7fqOqGrs9tIMnZJmNY4zougoVUBdmQmMOpJOfoCCQ6Rhj08WzBWE+dcHK4omGZ1O68ShS1r9QgXqp8zv+9ZjfRumkuLDNpkvlnLaYircSt2jnbCZ6LDd7X03Ysu6qgA8i0T4V1Nuk1ty7Bg22K5ZP53UbhZivtMjAbQqMOrI9y/o6pgSNNNMWLD21HMVi0ZHXR+CIX4ezUer5UuNSmLy/b+A8mMi0wsRsyBMvv5JWRvc89FIHLMjxarmqhP1LafoWB9d8wUinsDL3nIMZcc4enCNerNPzFnf7yls0g7A/JEAfAiWOPTA2kIXax/ETvuQqZoPpxx3JfpX7lGKGjM1+9nkudGm5j+z5Rrr7ACtlDYO+S4UFOj+6vtnPeqhJw4GbcjTsutbEJicCqLLpEurVEpehMnIbApwUdR1Qu59nYF7d64UVumwV06/Cn8TOIyLAMCVB1i9iDRak/PAsp4sSfqi+C/1DZLAytpCSflp2213Bc5pZnwU0AGClVrXja57iwWfp/WYOCvzFL8ualW8L+/Vb/BXEcUrJyxHzRLMnLWSAbbf/WWAlNiOenU5YHN+kElvn3OM7VqKWaj1AuRHisk12GygbPUcL8FcnvhUNk6DU5KnIgUmRv1Ud2FGdqPfqIdOkbqhYjQHuomheCv9/hm47d8y6+N+lR/C+TpQUp2Ls++/ovIMI8gXOPj0k/id6PFmp12eibE9nE/DAZMNy5qrMh//9ExtVZLxLthSld7gRk8Z117krILaOPhckfnOF9agHIByrkjgJ61zimLF41szb+L7bFbE/dVqRmvYf2MMZ4SyZ8ZZrjWbkCltxQO2NKGE4I+xEXf1NHmMDXC796NR6EXp8J7/piGAJCoUaaOPFe/K0NaNiSfQCKPE5shWuVPSlCWuyRF3iour7K89Ax6WVmZLjuZzptk1DUGontAqmD12bJTu9UXQSG1BRofHCASmFuxB3lTpXJU5tljDDwIVpV/10VSB1mg8DyMlHYXsVdogZVHxqZNSXyL68u5eBNaewg6yLfZPnYVVfpyQO2piITdZVYk8t5Tpaz5LriLjkOQK7NytGl8eP5Gm56Dny0Ksc9RU85WUzOTAAtwQrBbTbwHssb1lAPO/9Chr+VMe16AEHa6aJdPckysUbgD+uR3CPDu7KTJwe5B/f6F3WqFjYTVkVQZEYLpFDjH4LytReGf+jntkBkbwiLheOW7E8Pu3iYdsnFrTHdupJUmhKxDmR2lDUsn9ZSgD84U3FIn0wlwtGoCRXJTEXvNBk/XlkFi5JIUZrFR/UvdvOGsgs/eSDWxuazGOD38RrIE08Nkvz79C2jNUv2x24QQ2xd3/WY+1cuGOMdfxVYgZTXMaMkBhbsr25ve25G+4T+RpPU0SQUkZRqK1Ayqa04f7fYcMxtSrwO+Yct/1D+rpNh9gd0k8MQbyRqjJav98PXqqX2V2qA/oOwKySqpP/2C3DIQo05v3byhwDWKkY+zNSqFaEe8jmhWNOTTNvxPwpwaKb1+f9f4NN2irTEwpl9chOPpILlZkUORFnMIfemZRDVu1RKOPo3GLpgfsOlGUei7eqQpN3zDeoD+TR0xvtDF46WRc2oTr0kSOHTsXSn+Z+IDePognxk85SnOcwDp1AUxdIkaN+h0thJ4BgPC0rzJJzkwHY7KiIhV8nh614uTri7x33d2VWfgjgkBqeP4QRuFNReC9vNxdN37MF9tZeXf4dNmy7/YBEgLE5IlXDTNHwWaRlSkMUPkimTo22fbnuzsdRoncy9v/LjQmtD2oq3rPLuq04bRmnwhq78jQeYiCpbJ4rIIRlzN2z2aIHKR4XS7C34A7UdKmL5VSGQ2wQ/+HGdwYe0ajz9b24IBCZqZKauvT021M/HOxDv6aFoRWjL3J8iaWNoHzMvqocJLRx0dWwehM2C4nDvK+s5YfHkgKGMSFjjHC/K2//idqIIepeQ8rcpXkelIcGuKeJsyHr423ZpcW0l1JJYk0Mw4lf1V4b/xIiyo/FcLciY/dF2htKg3ikfkCrlm6HhBPkUvrHgxZXceM1JMLTSifs+Ma/5CvmqQ7FQbxau1xQbBzdsNqVBFanJpXXhpKqN0Wz3slRCq/6aXSmMeHUXGDXR453oyIx8RCK3I59M0p1hLo5FB5pT25YxdMyscKw2sW/7CL1TEYBoTM5vfE1+BpiIyoCus2zIyWzLufb7uTzeh1UcaQd80/Znp5GHL0i3AkXbS5181Q+zPwxQelUU6r/HCHX2aynw7/FqZX2vj/khUUEgo4bmKdkpNMo3R/gjUTLsLd3hZVSqQZopjgisAXyCr9Dos/tUtF91CYnTR2Jyv0c45JJjgwxEcO3GYBFvmEVgfrzYyZGqjBC9CXwMOY4XG+U5AcR9110vazqYwW8Hcb4nsoolItfGNXk4Q0RAfiT9gxo6CoVtUtkGInDBhoRygUtguhCynqe5R6PJi81i15S7VWDsI9Pi9tyQiy8Nish02UndUWeK5kBxGeloFhgtXcjI3ySdkRb7SWMqkC2hW04h4vR6/jomjJFz253jaI1elLkyo3ojAfYpgciivAzp/cVWOplOdyXeU5OTv0ci/+VFNfVQ+o9hlArdVVcG++iiRIuITJ+yf0gLHO207zwIYX3smHhIBWL9EotSEGTjiZwIgJzdUPkMpJnCSQZnwo+qgsesuv8LzvcIzJk8x3mrw8DQa5oHfTUZYaXYhzgsHVmNjK8biEfkU9lSFOfJjdbdB8NlnzqOHGbHaux79nesp3JLEiAUMLhRgQaC8y3uyVpqSfF2UOrCQ40kIPwVrwMvMA82P8HrVKCRLjaXMxuNDQOp/a12WSD6C0IB4HmdESLeP1qnyYjRvt404MMxiQCPOIKAJbcTJDKKn5a10bMVQpRCEQRtdQAVyhowMkJFiDgBI1sBU+OIKzCNaImcoZ09EiiYTfZI0XZZmVoDRKekzXxH0VaS7h6jYDnAoPWpaCYp+chchiR2L/o+ZpKaOmcJX5QDV13TBdDXFhZgpSnfUq66rkXBvHoreDwwtTzdM5M8YrpSpLGkdCfVF5lp+IYI3I52xg30H164gRwG+xRFoGCRL8u5nG7TN5e6h+IRuzkkp2hINeXN/C8TfXLNeUPiZrKBXIHjBoVNpG/FnWw3cNGqgxn2erRWSi77VnGbbU+vCsyMHd3orMJBj5Xfo+k4mbfn5k6+nLUWK9SZerKz+4kKLr0C1tLAG9tnFHQuK/TFfE9Su3TtW/vgzRmPbDhzuPAosbGHXCowmbiVzmLzeuT+x8k4wdECtIDDh4v4m+0ndCTPCAL1hWoRjEvKZ3R8j2O1ZyDb5AvAKQxUwCyesHzNq5De1uDtRvXzd3CQQc8GBxIK6+RI1dx1DixvUqrZYJI4M0yo8/17ocR/R40MRYRAVZoLflVvvLMvMq29+SV6duBBYLV+bnyks17Mo8G0dqCQ/NdeV+Oea+5p7sfisE3uqGovQIT68WMLk6tpv99QMhdihmqddaDiU8GOsNdA/nP0u/FJeBn9t5fXcxcWijhYfP6GxxUYs7c9YalRGVTH7H61hAIHLOwzE7G/RPNR9OdAIl1H+g18kSbuqXBh5kamPfumIm85oDMFNma/HVua5rd8NvqGicM7sqHDnXBBmkJtuGnmm8N76JnY8jcvBJtznuSVwcHHmG0qsHLf1QZrWoWXe4aghgNXgp+Gwg2k9dQo33aQZPhzyDBnJqmWNcjUkFJYCe4ODILICNFOmJzI9cVzjppMrbMIlUM5S22RQsi9MtbvolfCTaczqB+2jeSkxpz2Da6g/6xl4QvzUzAdFd9x+yAiYtxhVxXbCjQ1LKUJQ65m9FNPBfHcw+B3AFpr8nZIi2WsNkP5zUBwaJG6/+5xiytpeszyZsqB/cPL5IhTWov2KT2hF5wZjRQcIjlsbgMKUDuJR4IgQVDqvpAzyqMjwKO4Qc0iyByrWIMkWha4PoOjBRCSU+cPCM88DedcpPZucD/yTp/sIGxUul19vRg7x0VBXaI/CjDhegVk9/uDte0v+ycabjS4qEltDIaxxgwpb+V4uI2Wtv1vyauFXJpwDgpNlmXRZ7mv8pKPtgYOVYQw3cfiQTLPHVVvzWp8pf/39YQctaKzAJ5s5URgBT6Be5+hfv66fe2tGQDKSmXsLFyZU/++grtHj2R1gFyAU/pgiFaOX8KFDB70Y8xN7UEffJIb57EeBX+smG2gL9kdQWFXvU6TUX7/Xss9bTXarTuPa9d03Wfe3qCTT+sgtqwI3anf2IIm4aaDKU5X8egYKsGCv+RP+IlcnPRGWav5xYIngUD40XOgBYLaifN4DHgsXJhu1mpyrN/dQ2honFQJu8I89K/DfuSJuzFYirynpi3GitihWYPqC74bHMA8A2s+EwtO9HzVOGb7oBJ+L06C3hSlH3c="}');


--
-- Data for Name: onceward_terms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_terms VALUES (1798874998.097016, -1294024042, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, 1722223237, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, -1442544003, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, -42333570, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, -1938923843, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, 750886811, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, 659661781, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, 633056548, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.097016, -120569333, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798874998.159846, 816222836, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798874998.159846, 1196972791, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798874998.159846, 2102757363, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798874998.159846, 1112724694, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798874998.159846, 852008821, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, -1294024042, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 22489995, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 1722223237, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 1394209959, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 659661781, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 633056548, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, -120569333, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 173376146, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.090451, 1425941154, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798874998.203334, -1428685130, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798874998.203334, -1850508374, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798874998.203334, -152246567, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798874998.203334, 659661781, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798874998.203334, -120569333, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798874998.246983, 1771076775, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798874998.246983, 407831404, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798874998.246983, -1850508374, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798874998.246983, 1719096570, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798874998.246983, -120569333, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, 1891883104, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, 816222836, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, -183208497, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, 1167167304, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, 1291361463, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874998.226926, 852008821, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798874996.356298, 1681781220, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798874996.356298, 41907947, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798874996.356298, 1982424646, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798874996.356298, -2138396986, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798874996.356298, -622449302, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798874998.164318, 1720232438, '410400c');
INSERT INTO public.onceward_terms VALUES (1798874998.164318, -1420787960, '410400c');
INSERT INTO public.onceward_terms VALUES (1798874998.164318, -1025686794, '410400c');
INSERT INTO public.onceward_terms VALUES (1798874998.164318, -1847413594, '410400c');
INSERT INTO public.onceward_terms VALUES (1798874998.164318, -1792772349, '410400c');
INSERT INTO public.onceward_terms VALUES (1798874998.218654, 816222836, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798874998.218654, -183208497, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798874998.218654, -2135569528, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798874998.218654, 2102757363, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798874998.218654, 852008821, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, 1948873342, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, 816222836, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, -350162710, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, 1511939200, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, -2028986880, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, 2102757363, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874998.255891, 852008821, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798874995.184989, -1135941744, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798874995.184989, -1825398698, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798874995.184989, 683029809, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798874995.184989, -622449302, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798874998.189907, 1010321491, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798874998.189907, -205461072, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798874998.189907, 1304265155, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798874998.189907, -1850508374, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798874998.189907, -42583543, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, -1232952681, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, -1116144642, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, 1308987374, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, -512125746, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, 659661781, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, 978809301, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, -120569333, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, 787158986, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.071062, -622449302, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798874998.277845, 1493979294, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798874998.277845, -2088343284, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798874998.277845, 659661781, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798874998.277845, -120569333, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798874998.277845, -622449302, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798874998.103836, 130201708, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798874998.103836, 140641030, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798874998.103836, -407076901, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798874998.103836, -1311785230, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798874998.103836, -1098718349, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, -1274604247, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, -612381635, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, -547689632, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, 429282565, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, 2045720130, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, -208438145, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.169825, 1882193382, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798874998.141023, -357456026, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798874998.141023, 2134680093, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798874998.141023, 658656456, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798874998.141023, -227940834, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798874998.141023, 173376146, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, -539618294, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, 1366060789, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, 659661781, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, -120569333, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, -818599083, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, -639127410, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, 1170173258, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, 1676918899, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874998.100846, -622449302, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, -314144642, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, -381924210, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, -1629899070, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, 1954669752, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, -685649392, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, -639127410, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, 1982424646, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, 1559634771, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874996.359228, 948504954, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798874998.095319, 22489995, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798874998.095319, -794174977, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798874998.095319, 1394209959, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798874998.095319, 657613992, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798874998.095319, 633056548, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -1844110863, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, 2077251673, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -1629899070, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -762398329, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -639127410, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -611800161, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, 1982424646, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, 948504954, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874996.344671, -622449302, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798874998.077453, 1542916932, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798874998.077453, 1013569311, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798874998.077453, 406519632, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798874998.106794, 2134603508, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798874998.106794, 659661781, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798874998.106794, 1229631734, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798874998.106794, 1314181115, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798874998.106794, -622449302, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, 921087258, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, -1850508374, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, -1165262863, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, 659661781, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, -521545973, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, -120569333, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.287151, 749109495, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, 1891883104, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, 816222836, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, -350162710, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, 1511939200, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, 1291361463, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, -2028986880, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, -584754449, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874998.260703, 852008821, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, 212015207, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, 151611679, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, 659661781, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, -38700760, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, -120569333, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, 1920304819, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, -1576004282, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, 1926617771, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874997.206499, -1850508374, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, 734163169, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, -205461072, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, 816222836, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, 2102757363, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, -162026111, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, -1141368202, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.176596, 852008821, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798874998.206796, -953762978, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798874998.206796, -62125520, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798874998.206796, 659661781, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798874998.206796, -120569333, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798874998.206796, -622449302, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, -1274604247, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, -612381635, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, 429282565, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, -1850508374, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, 1851620353, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, -617851314, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.166739, -726227364, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798874998.084768, 1542916932, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798874998.084768, -2115927866, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798874998.084768, 1013569311, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798874998.172417, -205461072, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798874998.172417, -1850508374, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798874998.172417, -2139706807, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798874998.172417, 659661781, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798874998.172417, -120569333, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798874998.16284, 1196972791, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798874998.16284, 1760394173, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798874998.16284, 541634524, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798874998.221352, -556805718, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798874998.221352, 541634524, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798874998.221352, -183208497, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798874998.221352, -2099619747, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798874998.221352, 1760394173, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, -539618294, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, 1384882146, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, -1741456396, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, 1822624256, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, -2088940507, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.128841, -413308963, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, -1232952681, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, -381924210, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, 1308987374, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, -685649392, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, 547332829, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, 978809301, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, 1559634771, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.074414, 787158986, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798874998.242675, -13758005, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798874998.242675, 407831404, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798874998.242675, -1850508374, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798874998.242675, 659661781, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798874998.242675, -120569333, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, -963022885, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, -460886878, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, -461118718, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, 659661781, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, -781187539, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.048984, -622449302, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, 541634524, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, -963022885, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, -350162710, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, 1511939200, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, -2028986880, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.258782, 1760394173, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798874998.118411, -246387932, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798874998.118411, -1197267261, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798874998.118411, -1555471149, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798874998.118411, 319247177, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798874998.118411, 505215160, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, -1232952681, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, 1308987374, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, -1850508374, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, 659661781, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, 978809301, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, 970127837, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, -120569333, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.062209, 787158986, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798874998.138305, -1850508374, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798874998.138305, -876420825, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798874998.138305, 659661781, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798874998.138305, 173376146, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798874998.138305, -120569333, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, -1702635223, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 1032865700, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, -2131348093, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 1493979294, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, -1202507469, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 1493412318, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, -2028986880, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 2108927138, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 847489737, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 1781261930, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.281529, 443745149, 'cb0d2e8');
INSERT INTO public.onceward_terms VALUES (1798874998.036333, -2028986880, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798874998.036333, -963022885, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798874998.036333, 659661781, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798874998.036333, -622449302, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798874998.123591, -246387932, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798874998.123591, -1296150442, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798874998.123591, -1197267261, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798874998.123591, -1555471149, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798874998.123591, 505215160, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, 1379788010, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, -1209959662, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, 659661781, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, -351692108, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, -682117471, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, -120569333, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.126314, -622449302, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, -539618294, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, -1741456396, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, 1160065377, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, -2088940507, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, -489807518, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, 1207924684, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, 34272473, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, 1312853543, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.133088, -1753604156, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798874998.086784, 1853914348, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798874998.086784, 634938028, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798874998.086784, 1962804294, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798874998.145825, 889297856, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798874998.145825, -539618294, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798874998.145825, -963022885, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798874998.145825, -622449302, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798874998.120915, -1271213385, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798874998.120915, -1555471149, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798874998.120915, 1245319210, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798874998.120915, -1244012978, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798874998.120915, 505215160, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, -380485225, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, -2115927866, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, 816222836, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, -350162710, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, 2102757363, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, -2077232649, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.211869, 852008821, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, -134033199, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, 1682847581, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, -1252088725, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, -401255743, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, 717389610, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, 2132048496, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, 855416705, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, 2127090383, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874998.115608, -1149097492, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -1484838185, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -424305223, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -1892268631, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, 1357859996, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, 1704919419, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -1629899070, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, 1805546695, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -761923920, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -639127410, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, 1982424646, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -1041120893, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, 948504954, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874996.347752, -622449302, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, -1232952681, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, 1308987374, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, -512125746, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, 1881720983, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, 659661781, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, 978809301, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, -120569333, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, 787158986, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874998.058716, -622449302, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, -1629899070, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, -1850508374, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, -644484225, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, -639127410, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, 659661781, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, 1982424646, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, -120569333, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874996.328361, 948504954, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798874998.053361, 2092061483, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798874998.053361, 659661781, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798874998.053361, -622449302, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, -1629899070, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, -1112748124, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, -1143941763, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, 1981602845, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, -639127410, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, 1982424646, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, 948504954, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874996.351476, -622449302, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, -1702635223, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 1032865700, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 2011469117, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, -1202507469, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 1511939200, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 962064887, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, -65257923, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, -2028986880, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 2108927138, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 1302890162, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, -1816619708, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874998.269713, 443745149, 'f71a953');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, 1010321491, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, -1629899070, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, 1805546695, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, -42583543, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, -639127410, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, -1169832454, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, 1982424646, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, 1105329717, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, 948504954, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874996.341253, -622449302, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -1850508374, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, 1805953327, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -42583543, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798874999.204177, 1805953327, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798874999.204177, -1850508374, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798874999.204177, -611800161, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798874999.204177, 1552455647, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798874999.204177, -762398329, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798874999.145191, -1576004282, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798874999.145191, -685649392, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798874999.145191, -921372592, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798874999.145191, 659661781, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798874999.145191, 173807109, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -963022885, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 1529390634, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 1016258592, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 18645532, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -1005108927, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 659661781, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -208617949, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798874999.171701, -437473977, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798874999.171701, 541634524, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798874999.171701, 1760394173, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -1576004282, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -921372592, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -242261768, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -2066618134, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 659661781, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 1649434154, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, 1891883104, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, 816222836, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, 1291361463, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, -437473977, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, -1128394863, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.178289, 852008821, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798874999.188045, 1805953327, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798874999.188045, -1083301675, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798874999.188045, -1850508374, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798874999.188045, 659661781, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798874999.188045, -120569333, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798874999.240334, -1517784703, '7592244');
INSERT INTO public.onceward_terms VALUES (1798874999.240334, -1850508374, '7592244');
INSERT INTO public.onceward_terms VALUES (1798874999.240334, 659661781, '7592244');
INSERT INTO public.onceward_terms VALUES (1798874999.240334, -469485650, '7592244');
INSERT INTO public.onceward_terms VALUES (1798874999.240334, -120569333, '7592244');
INSERT INTO public.onceward_terms VALUES (1798874999.164544, -1609243164, '77de783');
INSERT INTO public.onceward_terms VALUES (1798874999.164544, -632666775, '77de783');
INSERT INTO public.onceward_terms VALUES (1798874999.164544, 1480377091, '77de783');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 1010321491, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -1576004282, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -921372592, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -437299059, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 173807109, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798874999.156954, -539618294, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798874999.156954, -1609243164, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798874999.156954, -632666775, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798874999.162645, -275421499, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798874999.162645, -1609243164, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798874999.162645, -632666775, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, 1805953327, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -1850508374, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -1869894304, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, 1312853543, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -762398329, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798874999.166117, 816222836, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798874999.166117, 730318874, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798874999.166117, -437473977, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798874999.166117, 2102757363, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798874999.166117, 852008821, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 763905571, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 1016258592, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 18645532, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, -1005108927, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798874999.14931, 659661781, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798874999.191739, 1291361463, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798874999.191739, -437473977, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798874999.191739, 503743130, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798874999.191739, 816222836, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798874999.241872, -638107766, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798874999.241872, 1216973641, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798874999.241872, 18645532, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798874999.241872, 711009852, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798874999.241872, 659661781, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798874999.168975, 816222836, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798874999.168975, 503743130, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798874999.168975, -704865889, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798874999.168975, -437473977, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798874999.168975, 702569714, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -1850508374, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, 1805953327, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798874999.208105, -120569333, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798874999.194216, 1010321491, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798874999.194216, 1888121444, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798874999.194216, 1805953327, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798874999.194216, -1850508374, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798874999.194216, -42583543, 'f3a3612');


--
-- Data for Name: onceward_unsealed; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_unsealed VALUES (194, '{194}');
INSERT INTO public.onceward_unsealed VALUES (195, '{195}');


--
-- Data for Name: onceward_upstreams; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_upstreams VALUES ('shop', 1, '{"id":"shop","version":1,"redact":["address"],"has_credentials":true}');
INSERT INTO public.onceward_upstreams VALUES ('tools', 1, '{"id":"tools","version":1}');
INSERT INTO public.onceward_upstreams VALUES ('own', 1, '{"id":"own","version":1}');
INSERT INTO public.onceward_upstreams VALUES ('fragile', 2, '{"id":"fragile","version":2,"failures":1,"open_until":2114234998.147179}');


--
-- Data for Name: onceward_workflows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_workflows VALUES ('808754c84630417d2d3d1f13048e52f1', 12, '', 'in-the-clear', 'open', false, 1798874996.328361, NULL, NULL, NULL, '{"id":"808754c84630417d2d3d1f13048e52f1","version":12,"caller":"","name":"in-the-clear","created_at":1798874996.328361,"changed_at":1798874996.328361,"operations":6,"succeeded":{"shop.stock":1,"shop.keyed":1},"last_writes":{"shop":"73c218ce-df72-4d05-a635-56a32bf6ff15"},"successes":6,"last_successes":{"shop":6},"last_sent_at":1798874996.359228}');
INSERT INTO public.onceward_workflows VALUES ('a71e814b71d13738ee3f2048323788dd', 3, '', 'expired-bodies', 'open', false, 1798874995.184989, NULL, NULL, NULL, '{"id":"a71e814b71d13738ee3f2048323788dd","version":3,"caller":"","name":"expired-bodies","created_at":1798874995.184989,"changed_at":1798874995.184989,"operations":1,"last_writes":{"shop":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874995.184989}');
INSERT INTO public.onceward_workflows VALUES ('00cab1bb2afdfcf4fd71cdfeb56d84d8', 2, '', NULL, 'open', false, 1798874996.356298, NULL, NULL, NULL, '{"id":"00cab1bb2afdfcf4fd71cdfeb56d84d8","version":2,"caller":"","name":null,"created_at":1798874996.356298,"changed_at":1798874996.356298,"operations":1,"last_writes":{"shop":"3375d88a-57af-491c-9c19-486160b3f596"},"last_sent_at":1798874996.356298}');
INSERT INTO public.onceward_workflows VALUES ('0a826d6848d1d1db60aee6071e83f537', 1, '', 'plan-in-the-clear', 'planned', false, 1798874996.367071, NULL, NULL, NULL, '{"id":"0a826d6848d1d1db60aee6071e83f537","version":1,"caller":"","name":"plan-in-the-clear","state":"planned","created_at":1798874996.367071,"changed_at":1798874996.367071,"constraints":[{"that":"args.item != \"gun\"","message":"`args.item != \"gun\"` must hold"}],"plan":"0a826d6848d1d1db60aee6071e83f537/plan/a63e3ec109e3a2c5"}');
INSERT INTO public.onceward_workflows VALUES ('bd85cf10cb2cea2979a8f0ec5d84da0d', 2, '', 'under-an-earlier-key', 'open', false, 1798874997.206499, NULL, NULL, NULL, '{"id":"bd85cf10cb2cea2979a8f0ec5d84da0d","version":2,"caller":"","name":"under-an-earlier-key","created_at":1798874997.206499,"changed_at":1798874997.206499,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874997.206499}');
INSERT INTO public.onceward_workflows VALUES ('4e963245382b86eb44ae0b2acb1eb3bb', 2, '', 'failed', 'open', false, 1798874998.036333, NULL, NULL, NULL, '{"id":"4e963245382b86eb44ae0b2acb1eb3bb","version":2,"caller":"","name":"failed","created_at":1798874998.036333,"changed_at":1798874998.036333,"operations":1,"last_writes":{"shop":"cd85120c-31f5-4cca-aa79-2ed75191eda7"},"last_sent_at":1798874998.036333}');
INSERT INTO public.onceward_workflows VALUES ('ae9fec712df8216063d0b8b3b1f070a0', 2, '', 'not-executed', 'open', false, 1798874998.048984, NULL, NULL, NULL, '{"id":"ae9fec712df8216063d0b8b3b1f070a0","version":2,"caller":"","name":"not-executed","created_at":1798874998.048984,"changed_at":1798874998.048984,"operations":1,"last_writes":{"shop":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e"},"last_sent_at":1798874998.048984}');
INSERT INTO public.onceward_workflows VALUES ('f28a09035ef8e9636c6a8148f3357e86', 2, '', 'unknown', 'open', false, 1798874998.053361, NULL, NULL, NULL, '{"id":"f28a09035ef8e9636c6a8148f3357e86","version":2,"caller":"","name":"unknown","created_at":1798874998.053361,"changed_at":1798874998.053361,"operations":1,"last_writes":{"shop":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171"},"first_entries":{"86deafce25c3b3fb1c9bfa681c09facb":["f46212f2-6ffc-40dc-8aea-5b8afcd1c171","","dfcb59f2",""]},"last_sent_at":1798874998.053361}');
INSERT INTO public.onceward_workflows VALUES ('a4a2088bdeca60d3dd25dd8e7c7b5016', 9, '', 'runs-and-twins', 'open', false, 1798874998.058716, NULL, NULL, NULL, '{"id":"a4a2088bdeca60d3dd25dd8e7c7b5016","version":9,"caller":"","name":"runs-and-twins","created_at":1798874998.058716,"changed_at":1798874998.058716,"operations":4,"succeeded":{"shop.stock":1,"shop.keyed":1},"last_writes":{"shop":"b63ee84f-011a-41c9-8274-d1f277f423d7"},"successes":4,"last_successes":{"shop":4},"last_successes_of_runs":{"b0625e9d137d shop":3},"first_entries":{"bf5186ee55dc301c36d5a6243cc0f54a":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""],"20ac5af6f53494ed3e1b8da7665ad288":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""],"504dec709324f6f96399de1aeea48d46":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""]},"last_sent_at":1798874998.074414}');
INSERT INTO public.onceward_workflows VALUES ('d99f965f3ad6b55a399c5b8e16e2bd09', 2, '', 'cancelled', 'open', false, 1798874998.077453, NULL, NULL, NULL, '{"id":"d99f965f3ad6b55a399c5b8e16e2bd09","version":2,"caller":"","name":"cancelled","created_at":1798874998.077453,"changed_at":1798874998.077453,"operations":1,"last_writes":{"shop":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8"}}');
INSERT INTO public.onceward_workflows VALUES ('0bf400d1b948e8e53c890ef248c6efe0', 1, '', 'approval', 'open', false, 1798874998.084768, NULL, NULL, NULL, '{"id":"0bf400d1b948e8e53c890ef248c6efe0","version":1,"caller":"","name":"approval","created_at":1798874998.084768,"changed_at":1798874998.084768,"operations":1,"last_writes":{"shop":"a0555413-c73b-4c5e-9286-60c5c232d4e1"}}');
INSERT INTO public.onceward_workflows VALUES ('8b6acf0b5575dee53c157a5fa9d558bb', 2, '', 'stream', 'open', false, 1798874998.086784, NULL, NULL, NULL, '{"id":"8b6acf0b5575dee53c157a5fa9d558bb","version":2,"caller":"","name":"stream","created_at":1798874998.086784,"changed_at":1798874998.086784,"operations":1,"succeeded":{"shop.answer":1},"last_sent_at":1798874998.086784}');
INSERT INTO public.onceward_workflows VALUES ('55ce421087bbfbcf9cf5663d0418ca3c', 3, '', 'tool-calls', 'open', false, 1798874998.090451, NULL, NULL, NULL, '{"id":"55ce421087bbfbcf9cf5663d0418ca3c","version":3,"caller":"","name":"tool-calls","created_at":1798874998.090451,"changed_at":1798874998.090451,"operations":2,"last_writes":{"tools":"79ee0d6d-d873-4086-8b87-2237db7b6dc9"},"successes":1,"last_successes":{"tools":1},"last_sent_at":1798874998.090451}');
INSERT INTO public.onceward_workflows VALUES ('e82c70c21dfa9fd50c2d16292105c127', 2, '', 'tool-error', 'open', false, 1798874998.097016, NULL, NULL, NULL, '{"id":"e82c70c21dfa9fd50c2d16292105c127","version":2,"caller":"","name":"tool-error","created_at":1798874998.097016,"changed_at":1798874998.097016,"operations":1,"last_writes":{"tools":"0c3c8454-cf58-47e5-80a1-42419abdfda9"},"last_sent_at":1798874998.097016}');
INSERT INTO public.onceward_workflows VALUES ('de4e9f8f559abc448ebf2808283d64bc', 2, '', 'secrets-in-a-query', 'open', false, 1798874998.100846, NULL, NULL, NULL, '{"id":"de4e9f8f559abc448ebf2808283d64bc","version":2,"caller":"","name":"secrets-in-a-query","created_at":1798874998.100846,"changed_at":1798874998.100846,"operations":1,"last_writes":{"own":"6f991562-9442-43fa-8d30-a95d96be38e8"},"successes":1,"last_successes":{"own":1},"first_entries":{"92f46b122262ec7430aae76785d95685":["6f991562-9442-43fa-8d30-a95d96be38e8","","053e8d15",""]},"last_sent_at":1798874998.100846}');
INSERT INTO public.onceward_workflows VALUES ('60970f4d765dc6b67cf5508c4bb2dd8e', 2, '', 'interim', 'open', false, 1798874998.103836, NULL, NULL, NULL, '{"id":"60970f4d765dc6b67cf5508c4bb2dd8e","version":2,"caller":"","name":"interim","created_at":1798874998.103836,"changed_at":1798874998.103836,"operations":1,"succeeded":{"shop.check_in":1},"last_writes":{"shop":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.103836}');
INSERT INTO public.onceward_workflows VALUES ('792880a1139a5335fff361754f91eb97', 3, '', 'corrected-verdict', 'open', false, 1798874998.106794, NULL, NULL, NULL, '{"id":"792880a1139a5335fff361754f91eb97","version":3,"caller":"","name":"corrected-verdict","created_at":1798874998.106794,"changed_at":1798874998.106794,"operations":1,"last_writes":{"shop":"7de796b8-ece0-4417-8741-d8f281723120"},"last_sent_at":1798874998.106794}');
INSERT INTO public.onceward_workflows VALUES ('332c1853dea12c9942cce37ea225d4ef', 2, '', 'global-intent', 'open', false, 1798874998.115608, NULL, NULL, NULL, '{"id":"332c1853dea12c9942cce37ea225d4ef","version":2,"caller":"","name":"global-intent","created_at":1798874998.115608,"changed_at":1798874998.115608,"operations":1,"succeeded":{"shop.invoice":1},"last_writes":{"shop":"f0fec0b5-0469-4627-a71f-13f334a5ebb6"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.115608}');
INSERT INTO public.onceward_workflows VALUES ('ea34ca0e7540a359b7f1bc4bdbd6ef8e', 6, '', 'consecutive', 'open', false, 1798874998.118411, NULL, NULL, NULL, '{"id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","version":6,"caller":"","name":"consecutive","created_at":1798874998.118411,"changed_at":1798874998.118411,"operations":3,"succeeded":{"shop.switch":3},"last_writes":{"shop":"d1cf77bf-1247-489e-b1cb-75ca256b763b"},"successes":3,"last_successes":{"shop":3},"first_entries":{"1c11ba6ba51ca93c970fe8c1179e6a00":["bae07ca3-ec9b-411a-bafb-0cb4e60f7d53","","900fdf6b",""]},"last_sent_at":1798874998.123591}');
INSERT INTO public.onceward_workflows VALUES ('b922b6f0b594354ab4aef081fb1a849a', 2, '', 'own-credential', 'open', false, 1798874998.126314, NULL, NULL, NULL, '{"id":"b922b6f0b594354ab4aef081fb1a849a","version":2,"caller":"","name":"own-credential","created_at":1798874998.126314,"changed_at":1798874998.126314,"operations":1,"last_writes":{"own":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708"},"successes":1,"last_successes":{"own":1},"last_sent_at":1798874998.126314}');
INSERT INTO public.onceward_workflows VALUES ('2e33ed4ad10b5fcc457fa386d7e0fc5e', 2, '', 'budget', 'open', false, 1798874998.128841, NULL, NULL, NULL, '{"id":"2e33ed4ad10b5fcc457fa386d7e0fc5e","version":2,"caller":"","name":"budget","created_at":1798874998.128841,"changed_at":1798874998.128841,"operations":1,"succeeded":{"shop.tip":1},"last_writes":{"shop":"b30063e5-9d0b-4397-8557-0e9c033c7dee"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.128841,"private":"4csCInf+RCilLV2L3bOgPs0Hy7wa+H3JC+c2pXO1eI29ORSOdQki+P8nurXtYtUvLycsFxmA0IWXOZBSt+qY/mD8kIk="}');
INSERT INTO public.onceward_workflows VALUES ('502194462bd6231f2f203bce87269c77', 2, '', 'budget-over-time', 'open', false, 1798874998.133088, NULL, NULL, NULL, '{"id":"502194462bd6231f2f203bce87269c77","version":2,"caller":"","name":"budget-over-time","created_at":1798874998.133088,"changed_at":1798874998.133088,"operations":1,"succeeded":{"shop.gift":1},"last_writes":{"shop":"d68e3485-be36-4c92-b4c4-fe63664d4313"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.133088}');
INSERT INTO public.onceward_workflows VALUES ('521c4e74da755dd8fda9017132e21f86', 4, '', 'order', 'open', false, 1798874998.138305, NULL, NULL, NULL, '{"id":"521c4e74da755dd8fda9017132e21f86","version":4,"caller":"","name":"order","created_at":1798874998.138305,"changed_at":1798874998.138305,"operations":2,"succeeded":{"shop.stock":1,"shop.parcel":1},"sequence":2,"last_writes":{"shop":"6f5249da-987e-4b78-960c-211657d40f7c"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798874998.141023}');
INSERT INTO public.onceward_workflows VALUES ('863d829c999b36f7602786ff6eec5640', 2, '', 'breaker', 'open', false, 1798874998.145825, NULL, NULL, NULL, '{"id":"863d829c999b36f7602786ff6eec5640","version":2,"caller":"","name":"breaker","created_at":1798874998.145825,"changed_at":1798874998.145825,"operations":1,"last_writes":{"fragile":"df2a20d5-0cca-4d20-88bb-ac424bcf9387"},"last_sent_at":1798874998.145825}');
INSERT INTO public.onceward_workflows VALUES ('8decb62dbf8ef66aa810e1aed02ebc70', 1, '', 'plan', 'planned', false, 1798874998.154796, NULL, NULL, NULL, '{"id":"8decb62dbf8ef66aa810e1aed02ebc70","version":1,"caller":"","name":"plan","state":"planned","created_at":1798874998.154796,"changed_at":1798874998.154796,"plan":"8decb62dbf8ef66aa810e1aed02ebc70/plan/01b1c0ca06ff14f1","private":"4csCInSP2BJ9o6/VQHVutPIRLjI8E2TlGyvu+UUCVbtO4BZeiaAHsM1kxtxhrFUqUtlKVkKxlLpGliI63es647gIfPnP+RyzIDfMTNIPnsGoi1FbKtHGfVHMVABaCswspsijUSFDOT51f2t7YJ77v1GsK+Pfsqckl7b4Z35kUnkytg=="}');
INSERT INTO public.onceward_workflows VALUES ('bf61a1dcfe8ef96b6941809b7664d217', 4, '', 'open', 'open', false, 1798874998.157683, NULL, NULL, 221845392000, '{"id":"bf61a1dcfe8ef96b6941809b7664d217","version":4,"caller":"","name":"open","created_at":1798874998.157683,"changed_at":1798874998.157683,"deadline_at":221845392000.0,"operations":2,"succeeded":{"shop.card":1},"last_writes":{"shop":"acf6f300-8562-49e5-911f-af6401ec78d6"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.159846,"due_at":221845392000.0}');
INSERT INTO public.onceward_workflows VALUES ('994d24b44fd0b01b9f41460054855818', 2, '', 'reservation', 'open', false, 1798874998.164318, NULL, NULL, NULL, '{"id":"994d24b44fd0b01b9f41460054855818","version":2,"caller":"","name":"reservation","created_at":1798874998.164318,"changed_at":1798874998.164318,"operations":1,"succeeded":{"shop.seat":1},"last_writes":{"shop":"410400cf-dbab-4dab-bba5-2dd113e3924a"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.164318}');
INSERT INTO public.onceward_workflows VALUES ('3128b76d42a2a4ee910c7eb883e5cdc3', 4, '', 'children/child', 'committed', false, 1798874998.176596, '352e723cc9e8cf0bd835040aecf18951', NULL, NULL, '{"id":"3128b76d42a2a4ee910c7eb883e5cdc3","version":4,"caller":"","name":"children/child","state":"committed","created_at":1798874998.176596,"changed_at":1798874998.180219,"parent":"children","ancestors":["352e723cc9e8cf0bd835040aecf18951"],"root_id":"352e723cc9e8cf0bd835040aecf18951","operations":1,"succeeded":{"shop.card":1},"last_writes":{"shop":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9"},"successes":1,"last_successes":{"shop":1},"private":"4csCIsgqmSHcy+abijyR5dLG4CBpWisON6/CjjvhrzL6ot3iHIjvJDB/DF1slE4D1OhNHOC+t6hQlSW4SDQzRnlAgn7l6oBZS1bM5/uRLS5K"}');
INSERT INTO public.onceward_workflows VALUES ('3c58fe9ef34c4ef1d1674f6699398bdd', 3, '', 'pause', 'open', false, 1798874998.206796, NULL, NULL, NULL, '{"id":"3c58fe9ef34c4ef1d1674f6699398bdd","version":3,"caller":"","name":"pause","created_at":1798874998.206796,"changed_at":1798874998.206796,"paused":true,"operations":1,"last_writes":{"shop":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.206796}');
INSERT INTO public.onceward_workflows VALUES ('c61e45b81fa31acc14d605d49aea4a50', 4, '', 'old-value', 'open', false, 1798874998.166739, NULL, NULL, NULL, '{"id":"c61e45b81fa31acc14d605d49aea4a50","version":4,"caller":"","name":"old-value","created_at":1798874998.166739,"changed_at":1798874998.166739,"operations":2,"succeeded":{"shop.stock":1,"shop.setting":1},"last_writes":{"shop":"64541dd0-e970-4b7e-9837-e106cb67074c"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798874998.169825}');
INSERT INTO public.onceward_workflows VALUES ('352e723cc9e8cf0bd835040aecf18951', 8, '', 'children', 'open', false, 1798874998.172417, NULL, NULL, NULL, '{"id":"352e723cc9e8cf0bd835040aecf18951","version":8,"caller":"","name":"children","created_at":1798874998.172417,"changed_at":1798874998.172417,"descendants":{"count":1,"given_up":[]},"operations":2,"succeeded":{"shop.stock":2},"last_writes":{"shop":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798874998.189907}');
INSERT INTO public.onceward_workflows VALUES ('b59c3901ba658a5b07552ab162237e83', 3, '', 'restrictions', 'open', false, 1798874998.200217, NULL, NULL, NULL, '{"id":"b59c3901ba658a5b07552ab162237e83","version":3,"caller":"","name":"restrictions","created_at":1798874998.200217,"changed_at":1798874998.200217,"reversible_only":true,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"11fff428-8f4f-4570-b944-c04a034131f4"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.203334,"private":"4csCIi91U1Rk3W2ikrA3h85ct7ZTTEcSgO4BJhYf2jV+BNZAccDORA1qL2Wt7Ta6IgZTEt7ttVFrONnoJToUSF57MB3h5wxOiC5tzYqGF2/XV04UbeD+ZeCjQqvoUOjgWbBwm5sLlh/hL4R8ninmXmn7bmFRfIEitY/HJbAGKQ=="}');
INSERT INTO public.onceward_workflows VALUES ('02f921c714d752bf7582c0f261f0e39a', 4, '', 'commit-approval', 'committing', true, 1798874998.211869, NULL, 'requested', NULL, '{"id":"02f921c714d752bf7582c0f261f0e39a","version":4,"caller":"","name":"commit-approval","state":"committing","needs_review":true,"created_at":1798874998.211869,"changed_at":1798874998.214745,"approval":"requested","operations":1,"succeeded":{"shop.card":1},"last_writes":{"shop":"eb671347-2bfd-4c52-94e1-d40260a4c512"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.211869}');
INSERT INTO public.onceward_workflows VALUES ('9f23994b2e8f52215f646cd427004b06', 7, '', 'compensated', 'compensated', false, 1798874998.242675, NULL, NULL, NULL, '{"id":"9f23994b2e8f52215f646cd427004b06","version":7,"caller":"","name":"compensated","state":"compensated","created_at":1798874998.242675,"changed_at":1798874998.25295,"operations":2,"succeeded":{"shop.stock":0},"last_writes":{"shop":"b862e171-52e3-4ad8-8e9a-71159fda072b"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798874998.248959,"private":"4csCIkeZonoKX19tuKt5Cnzpd+W+Ybeu6Jy1oCto7KZxMqtVKr4+0G7aiE1CoNohB7DhlRk7157uu9911Q=="}');
INSERT INTO public.onceward_workflows VALUES ('652f02bb6d2fdc38f8fa9adfd40fc1c6', 4, '', 'webhook', 'failed', true, 1798874998.277845, NULL, NULL, NULL, '{"id":"652f02bb6d2fdc38f8fa9adfd40fc1c6","version":4,"caller":"","name":"webhook","state":"failed","needs_review":true,"created_at":1798874998.277845,"changed_at":1798874998.281529,"failed_while":"compensating","operations":1,"last_writes":{"shop":"58a6ad01-3692-4b09-8264-75b11adbd3bc"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.277845,"private":"4csCIrgmHdZC71tlPHrhae7fkRUEG/uHrg89mHiyZPc0VbWtCOlElyb/P260311zaBMf5Njv+lVMnQVq5757QnWr/PfT9Y9D1KldWrhlW65YczLQXaZRFu5xzKnUymD9CO0QY611pNhWCNbgfv+YXN2aGjWa8pzeK1aAo1l8gdB06VRONit/lGNNMVSO"}');
INSERT INTO public.onceward_workflows VALUES ('df799a5de6a022ff40a1f000c94becbd', 12, '', 'committed', 'committed', false, 1798874998.218654, NULL, NULL, NULL, '{"id":"df799a5de6a022ff40a1f000c94becbd","version":12,"caller":"","name":"committed","state":"committed","created_at":1798874998.218654,"changed_at":1798874998.238098,"operations":3,"succeeded":{"shop.card":1,"shop.receipt":1},"last_writes":{"shop":"ad8b5569-464f-43d4-b69f-049f5d6551c3"},"successes":3,"last_successes":{"shop":3},"late_successes":{"d63e44089d54":3},"last_sent_at":1798874998.235383}');
INSERT INTO public.onceward_workflows VALUES ('6a1d269ad1e01ff13e05a66a79e2a8b0', 11, '', 'failed-commit', 'failed', true, 1798874998.255891, NULL, NULL, NULL, '{"id":"6a1d269ad1e01ff13e05a66a79e2a8b0","version":11,"caller":"","name":"failed-commit","state":"failed","needs_review":true,"created_at":1798874998.255891,"changed_at":1798874998.269713,"failed_while":"committing","operations":3,"succeeded":{"shop.card":1},"last_writes":{"shop":"b9799abb-177f-4706-a56d-8cb081bdfd09"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798874998.266389,"private":"4csCItTwjDhs9Z5zc+CqomCJCW4eZbTAwSUq+015o5f559g3ia1Pe6T/4TTVG51ld3fDgcnkhBAfVvgkcE4mMd1hvpaIO4XxryqIhypLgVH9PdS9kLnoJDYFmbXLX8SALT3a5J4yAVMuGQDklMjV7sp83pA9JiTb0LkjkYfDRmJQRntzQDiOdH70aP6WHVUIbrlRfFbnmA2JKbKbksvOt/xXbjBz5i8mqDIR3V0="}');
INSERT INTO public.onceward_workflows VALUES ('6e33da6ea976ececd3a8d3144193685c', 3, '', NULL, 'open', false, 1798874998.269713, NULL, NULL, NULL, '{"id":"6e33da6ea976ececd3a8d3144193685c","version":3,"caller":"","name":null,"created_at":1798874998.269713,"changed_at":1798874998.269713,"last_sent_at":1798874998.271175}');
INSERT INTO public.onceward_workflows VALUES ('2c9045390551abab8d093821bdbc907b', 2, 'agent', 'named-caller', 'open', false, 1798874998.287151, NULL, NULL, NULL, '{"id":"2c9045390551abab8d093821bdbc907b","version":2,"caller":"agent","name":"named-caller","created_at":1798874998.287151,"changed_at":1798874998.287151,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"894b59df-b332-480c-9b1c-660890eaa4d5"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874998.287151}');
INSERT INTO public.onceward_workflows VALUES ('d9f64ca2dce08fd207c41180ed12fb35', 3, '', NULL, 'open', false, 1798874998.281529, NULL, NULL, NULL, '{"id":"d9f64ca2dce08fd207c41180ed12fb35","version":3,"caller":"","name":null,"created_at":1798874998.281529,"changed_at":1798874998.281529,"last_sent_at":1798874998.283307}');
INSERT INTO public.onceward_workflows VALUES ('43fd8f93240b658f9f3ecc26b817cd41', 2, '', 'provider-key', 'open', false, 1798874999.145191, NULL, NULL, NULL, '{"id":"43fd8f93240b658f9f3ecc26b817cd41","version":2,"caller":"","name":"provider-key","created_at":1798874999.145191,"changed_at":1798874999.145191,"operations":2,"last_writes":{"shop":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12"},"last_sent_at":1798874999.14931}');
INSERT INTO public.onceward_workflows VALUES ('6e3864b731d0ebfb475e2bfe65ee98b7', 1, '', 'probe-finds', 'open', false, 1798874999.14931, NULL, NULL, NULL, '{"id":"6e3864b731d0ebfb475e2bfe65ee98b7","version":1,"caller":"","name":"probe-finds","created_at":1798874999.14931,"changed_at":1798874999.14931,"operations":1,"last_writes":{"shop":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc"},"last_sent_at":1798874999.14931}');
INSERT INTO public.onceward_workflows VALUES ('776d80748e2f85956d949d04f032c030', 1, '', 'lapsed-provider-key', 'open', false, 1798874999.14931, NULL, NULL, NULL, '{"id":"776d80748e2f85956d949d04f032c030","version":1,"caller":"","name":"lapsed-provider-key","created_at":1798874999.14931,"changed_at":1798874999.14931,"operations":1,"last_writes":{"shop":"59da4a96-51e0-4a0b-950e-3e525f4e945f"},"last_sent_at":1798874999.14931}');
INSERT INTO public.onceward_workflows VALUES ('7a2734851e3ee092462114d0a90aa000', 4, '', 'line', 'open', false, 1798874999.156954, NULL, NULL, NULL, '{"id":"7a2734851e3ee092462114d0a90aa000","version":4,"caller":"","name":"line","created_at":1798874999.156954,"changed_at":1798874999.156954,"operations":3,"last_writes":{"shop":"77de7836-7716-45f9-a808-963e2aedf7b9"},"last_in_line":"77de7836-7716-45f9-a808-963e2aedf7b9","last_sent_at":1798874999.160447}');
INSERT INTO public.onceward_workflows VALUES ('1bea9fbe6f6a503a19d78c2098ca0cbd', 11, '', 'committing', 'committing', false, 1798874999.166117, NULL, NULL, NULL, '{"id":"1bea9fbe6f6a503a19d78c2098ca0cbd","version":11,"caller":"","name":"committing","state":"committing","created_at":1798874999.166117,"changed_at":1798874999.178289,"operations":5,"succeeded":{"shop.card":2},"last_writes":{"shop":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb"},"successes":3,"last_successes":{"shop":3},"last_sent_at":1798874999.194216}');
INSERT INTO public.onceward_workflows VALUES ('8133b45729cdbb2cfe6ca7d0b048d6e9', 11, '', 'compensating', 'compensating', false, 1798874999.188045, NULL, NULL, NULL, '{"id":"8133b45729cdbb2cfe6ca7d0b048d6e9","version":11,"caller":"","name":"compensating","state":"compensating","created_at":1798874999.188045,"changed_at":1798874999.208105,"operations":6,"succeeded":{"shop.stock":2},"last_writes":{"shop":"2224f71d-afca-4e05-aeaf-cf7d7a47d543"},"successes":4,"last_successes":{"shop":4},"late_successes":{"2d02ec30d245":4},"last_sent_at":1798874999.233967,"private":"4csCIio7Nb59RonD+guD6R8yGbi/bhHAgmPs5khKUto3OJXAm54H7oDUGS1f4dfVd0RQQwdPSm+FAjJ83w=="}');
INSERT INTO public.onceward_workflows VALUES ('8666a8de0d048625eaf65ac5c67bf877', 7, '', 'running-plan', 'open', false, 1798874999.232185, NULL, NULL, NULL, '{"id":"8666a8de0d048625eaf65ac5c67bf877","version":7,"caller":"","name":"running-plan","created_at":1798874999.232185,"changed_at":1798874999.2363,"plan":"8666a8de0d048625eaf65ac5c67bf877/plan/7c8537a946178433","plan_operations":["e56d7ece-34c5-4afa-89b8-9a4793fc080d"],"running":true,"operations":1,"last_writes":{"shop":"e56d7ece-34c5-4afa-89b8-9a4793fc080d"},"last_in_line":"e56d7ece-34c5-4afa-89b8-9a4793fc080d","last_sent_at":1798874999.245063}');
INSERT INTO public.onceward_workflows VALUES ('4d29e251470c8d0f2f0ec0f1efd83d2f', 3, '', 'probe-finds-nothing', 'open', false, 1798874999.14931, NULL, NULL, NULL, '{"id":"4d29e251470c8d0f2f0ec0f1efd83d2f","version":3,"caller":"","name":"probe-finds-nothing","created_at":1798874999.14931,"changed_at":1798874999.14931,"operations":1,"last_writes":{"shop":"33633a93-dd6f-472b-b958-6b6cac0c098b"},"last_sent_at":1798874999.14931}');
INSERT INTO public.onceward_workflows VALUES ('d0f990986ec437cc1c0a45d76d61c8f9', 3, '', 'deadline', 'open', false, 1798874999.240334, NULL, NULL, 1798875007.766559, '{"id":"d0f990986ec437cc1c0a45d76d61c8f9","version":3,"caller":"","name":"deadline","created_at":1798874999.240334,"changed_at":1798874999.240334,"deadline_at":1798875007.766559,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798874999.240334,"due_at":1798875007.766559}');


--
-- Name: onceward_events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.onceward_events_id_seq', 195, true);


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
-- Name: onceward_identity onceward_identity_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_identity
    ADD CONSTRAINT onceward_identity_pkey PRIMARY KEY (mark);


--
-- Name: onceward_indexed onceward_indexed_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_indexed
    ADD CONSTRAINT onceward_indexed_pkey PRIMARY KEY (id);


--
-- Name: onceward_migrations onceward_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_migrations
    ADD CONSTRAINT onceward_migrations_pkey PRIMARY KEY (version);


--
-- Name: onceward_names onceward_names_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_names
    ADD CONSTRAINT onceward_names_pkey PRIMARY KEY (kind, name);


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
-- Name: onceward_pointers onceward_pointers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_pointers
    ADD CONSTRAINT onceward_pointers_pkey PRIMARY KEY (id);


--
-- Name: onceward_processes onceward_processes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_processes
    ADD CONSTRAINT onceward_processes_pkey PRIMARY KEY (id);


--
-- Name: onceward_retry_counts onceward_retry_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_retry_counts
    ADD CONSTRAINT onceward_retry_counts_pkey PRIMARY KEY (operation_id, answer);


--
-- Name: onceward_sign_outs onceward_sign_outs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_sign_outs
    ADD CONSTRAINT onceward_sign_outs_pkey PRIMARY KEY (operator, session);


--
-- Name: onceward_tallies onceward_tallies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_tallies
    ADD CONSTRAINT onceward_tallies_pkey PRIMARY KEY (id);


--
-- Name: onceward_terms onceward_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.onceward_terms
    ADD CONSTRAINT onceward_terms_pkey PRIMARY KEY (term, created_at, id_start);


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
-- Name: onceward_operations_of_functions; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_of_functions ON public.onceward_operations USING btree (caller, id) WHERE ((upstream = 'functions'::text) AND (state = ANY (ARRAY['queued'::text, 'unknown'::text])) AND (NOT needs_review));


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
-- Name: onceward_operations_waiting; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_operations_waiting ON public.onceward_operations USING btree (workflow_id, state, created_at, "position") WHERE (state = ANY (ARRAY['awaiting_approval'::text, 'queued'::text, 'unknown'::text]));


--
-- Name: onceward_pointers_by_workflow; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_pointers_by_workflow ON public.onceward_pointers USING btree (workflow_id);


--
-- Name: onceward_terms_by_operation; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX onceward_terms_by_operation ON public.onceward_terms USING btree (id_start);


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


