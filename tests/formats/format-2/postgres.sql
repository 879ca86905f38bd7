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
    released_at double precision NOT NULL,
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

INSERT INTO public.onceward_chain VALUES (1, 1, NULL, '\x88f2376c3b41f7b9f1079a17f75f8f451ff7d06ed7d8188e9e2f33af49e868d1', '\xcd0c88ec9c78231184432fd3a5d9cb03313c2d1e9f2472087be8979240f7a766a6331d48c1f062bccef6bc3094ebb6812662f8326660e6fc09cb3e621c977e13');
INSERT INTO public.onceward_chain VALUES (2, 2, NULL, '\xd4016e25d7b4f88393868ed4ccef03cdcd80b37073026c0b1488f274da1e065a', '\xe0f1f5f1e4a30571c16139a9eae35ca1b340c8d8b3a8c18821064686273dbee049cb9971041b4460a793f571c3297edbc39ee9b45808f3d2d81a3104de0265a8');
INSERT INTO public.onceward_chain VALUES (3, 3, NULL, '\x9e3f21d78e8c51ca38694cad2b0b8ad40cc56b9655a15c10dff2b265ff7679f1', NULL);
INSERT INTO public.onceward_chain VALUES (4, 4, NULL, '\x6b6e3cde60fc40f65a2a7b5e8877b25acdc74932b4d503fd827cf927c0bbfc42', NULL);
INSERT INTO public.onceward_chain VALUES (5, 5, NULL, '\x4d3720db88594e2f7092e9ec87e1b47c8d696dc90ed86510832b84a777463ae8', NULL);
INSERT INTO public.onceward_chain VALUES (6, 6, NULL, '\xc89486013231973560a10e1409df0da94ee3ce6734d2a3b06366c3617676c70e', NULL);
INSERT INTO public.onceward_chain VALUES (7, 7, NULL, '\xa4ef52f858db2b3ad39499ee6e5ff6828d7cc246d207e3524db61a7edbe46e6b', NULL);
INSERT INTO public.onceward_chain VALUES (8, 8, NULL, '\x32d53ba461e096848b1a85bcb892bf1ee9bc99b74af1fcd8923d2d5531bb48e3', NULL);
INSERT INTO public.onceward_chain VALUES (9, 9, NULL, '\x3d47e39d6ea0d7bc70179b858160da2de79d69fda2bb5c43f3fb0e0ac11672d7', NULL);
INSERT INTO public.onceward_chain VALUES (10, 10, NULL, '\x656166524d23981cbb79a1159909c2cf153352f4b3392982d7584069c9b95204', NULL);
INSERT INTO public.onceward_chain VALUES (11, 11, NULL, '\x0d3337ebab7adfe8e202444329d65933fa7d02b6f64f09821c82df2fa32fc354', NULL);
INSERT INTO public.onceward_chain VALUES (12, 12, NULL, '\xe35ceeb4db07c26d34229983f1a8d62aeda1558e1888309261e4388e2830a735', NULL);
INSERT INTO public.onceward_chain VALUES (13, 13, NULL, '\xa943682276537a7a7c70f4c3d21837d869f18a4f5136e4a3788ecc38125cf97b', NULL);
INSERT INTO public.onceward_chain VALUES (14, 14, NULL, '\x38932e306e9841555d751f1d9826dfa49bea7c6acec1e5f928f838a32a30bb03', NULL);
INSERT INTO public.onceward_chain VALUES (15, 15, NULL, '\xa7f09a2baf1805e849aad476640dcde8bcd19bf38abee50849f4b472044856c2', NULL);
INSERT INTO public.onceward_chain VALUES (16, 16, NULL, '\xe990868b922016a728fa15a4cd2eaad5b394dd9135d9e555e7d0cb226dfeb0df', NULL);
INSERT INTO public.onceward_chain VALUES (17, 17, NULL, '\x12da495361f6e1c9c3001496e3e546552d3699b052e0e447c12cd90c9fb9037f', NULL);
INSERT INTO public.onceward_chain VALUES (18, 18, NULL, '\x9ec91fddbfd6e2539f004bdcf016cf1962e0543abbc07c9b30ef26f514bb6dae', NULL);
INSERT INTO public.onceward_chain VALUES (19, 19, NULL, '\x5a98b63e603ecfc5cbf549a858193e7a6ff2f847654fdfc49027be79b2e86439', NULL);
INSERT INTO public.onceward_chain VALUES (20, 20, NULL, '\x4a0d5bc69b7bcd805f0d4b46c954b4e68d28757f1048ffcee7a2f012425d2706', NULL);
INSERT INTO public.onceward_chain VALUES (21, 21, NULL, '\xe5cb5264b8f28b0a28aabbaf959c05d8a372818fb712bc6d013dc335dbdfbd8d', NULL);
INSERT INTO public.onceward_chain VALUES (22, 22, NULL, '\x6522834c2667fd2c6532bb0402dc1b838b1f075d7619ab434c3eb88ee4e142bd', NULL);
INSERT INTO public.onceward_chain VALUES (23, 23, '05aebc50', '\x57effb3be7caba5cbfcca8566051b6cdd54d7729acf39a195e5a28391509bbf5', NULL);
INSERT INTO public.onceward_chain VALUES (24, 24, '05aebc50', '\xb8298a35944a35143415794196c83311d2b70d3f275fb8a2d485ab01ce65cb17', NULL);
INSERT INTO public.onceward_chain VALUES (25, 25, '05aebc50', '\x07e225127da529568415a380b99e53b719c2a35c8e40742569b57abac88bcfcd', NULL);
INSERT INTO public.onceward_chain VALUES (26, 26, 'e1cb0222', '\x358f52e322b5fa6860940b0ce8adeb7de84422ba2621e63af2736be4408ec4aa', NULL);
INSERT INTO public.onceward_chain VALUES (27, 27, 'e1cb0222', '\xff0fc33a1c2a1119bbde8038adecb3bd5a89e4038af856ec583a8853714098e7', NULL);
INSERT INTO public.onceward_chain VALUES (28, 28, 'e1cb0222', '\x7882fba53ffb1ffbe3d80450af420406b3777ffc7386dccd56cb428770dbfcff', NULL);
INSERT INTO public.onceward_chain VALUES (29, 29, 'e1cb0222', '\x9b774d025fb7838157d1ecda24e72ec6bec7dee1b8827b1f47ca46c7180912d6', NULL);
INSERT INTO public.onceward_chain VALUES (30, 30, 'e1cb0222', '\x63d0a7f739174c683d89c668aefdd90ea6bb78c715af2cdfd16489e0846a2994', NULL);
INSERT INTO public.onceward_chain VALUES (31, 31, 'e1cb0222', '\xed0e2016b5c78cc9ef785aeea4a069233590655b11c3db128484830a853319bd', NULL);
INSERT INTO public.onceward_chain VALUES (32, 32, 'e1cb0222', '\xc33a7cc614cfea989018c86ffc4ad4f5b6f2866b0e7b013541d950b0f23750f1', NULL);
INSERT INTO public.onceward_chain VALUES (33, 33, 'e1cb0222', '\x836f33bc93e5863350f3383e78b979fbeb8c109a149b8b2c68e039b38215898a', NULL);
INSERT INTO public.onceward_chain VALUES (34, 34, 'e1cb0222', '\xd78fce3aef937092b5c04340fee6bc3dfa696f29983b00b276ff4ed4c1acaaf9', NULL);
INSERT INTO public.onceward_chain VALUES (35, 35, 'e1cb0222', '\x1fd3e8387e5e306ad67fea7670038727eecb863edbfa7ae431f5d3271767c09c', NULL);
INSERT INTO public.onceward_chain VALUES (36, 36, 'e1cb0222', '\x9e35634b7700c1c6b394712dbb25023ad809ee2bb55ec89e880ba31ad59c39a6', NULL);
INSERT INTO public.onceward_chain VALUES (37, 37, 'e1cb0222', '\x79e8ec1edf389d4e79a233cb7792fab15f670de8c08a3457b05153cd7b8177f0', NULL);
INSERT INTO public.onceward_chain VALUES (38, 38, 'e1cb0222', '\xa662757d3b3a774c4d2ce5514b4ea98fd7c398b914d85fc76dc2e4cee2cdd27e', NULL);
INSERT INTO public.onceward_chain VALUES (39, 39, 'e1cb0222', '\xffc6b1f80d4b391c92427811d24d2e35acaa060b2b8891f4c9b82ad23090abc7', NULL);
INSERT INTO public.onceward_chain VALUES (40, 40, 'e1cb0222', '\xae75f66655e1e82250f0e5ad4f6627850fa10ae590b5011e6c05428804b05e7e', NULL);
INSERT INTO public.onceward_chain VALUES (41, 41, 'e1cb0222', '\xf104d96679bab3b2b733c4ff5010d78752d85d84e98470a93a8d79c0f5dcc02e', NULL);
INSERT INTO public.onceward_chain VALUES (42, 42, 'e1cb0222', '\x3a5375102ed74549deb07bebd51581a42516684022af54990a8b356fcaa850de', NULL);
INSERT INTO public.onceward_chain VALUES (43, 43, 'e1cb0222', '\x177abc743879ca6a6f7a13992d31903f85ade4af1c433e8c31cb7a8357f9c7b2', NULL);
INSERT INTO public.onceward_chain VALUES (44, 44, 'e1cb0222', '\xbcf0c99b485507bc7080fb44e89ae30a9ab7b6c45369e55806fb2013dfc115b1', NULL);
INSERT INTO public.onceward_chain VALUES (45, 45, 'e1cb0222', '\xfbf2077f3ab58d590516f911b4cb395d4df33529f596c49fb3f8e27f21e9cfd1', NULL);
INSERT INTO public.onceward_chain VALUES (46, 46, 'e1cb0222', '\x18823c83433379a10dc3b9045c2310a860f01641c38bf6ae093bf6fc44b26fac', NULL);
INSERT INTO public.onceward_chain VALUES (47, 47, 'e1cb0222', '\x7f45e49b5c709d505815a9e2c648cc66c70be3a1db9491a634e9090fba8fdfb2', NULL);
INSERT INTO public.onceward_chain VALUES (48, 48, 'e1cb0222', '\x14e8d3273d7f908a0b09a96002185bb8ab6dbeca8abfd7d051790c14c6165464', NULL);
INSERT INTO public.onceward_chain VALUES (49, 49, 'e1cb0222', '\x17a511a0854ad02d112e51a950c83659a234af8acf66ad9bbb452d83d39d9d76', NULL);
INSERT INTO public.onceward_chain VALUES (50, 50, 'e1cb0222', '\x573776c58f2bc12780236628f6643228963669bc03e28b64d862d1817a486e16', NULL);
INSERT INTO public.onceward_chain VALUES (51, 51, 'e1cb0222', '\x1ea748aeda27e7732984d99398e7cb34b798d546c572444b1255362aa00e4ebe', NULL);
INSERT INTO public.onceward_chain VALUES (52, 52, 'e1cb0222', '\x1671a3bee51ac9ef69d2ab72bd386fcee9a9c69ef7bdf5370dab436348200788', NULL);
INSERT INTO public.onceward_chain VALUES (53, 53, 'e1cb0222', '\x2bcbd7584ca45c3dce2cd659980898becc8bdf0db5834075a8130fb09b79d59f', NULL);
INSERT INTO public.onceward_chain VALUES (54, 54, 'e1cb0222', '\xbb15ed1f7e7a2f33e7e76e5a9539e4485ef31eb53ef94fb9d3bd91db370b384e', NULL);
INSERT INTO public.onceward_chain VALUES (55, 55, 'e1cb0222', '\x49b37ed6e35367c1d40a69834f0cacb516c0926e26f662b0baa578aa08a1df65', NULL);
INSERT INTO public.onceward_chain VALUES (56, 56, 'e1cb0222', '\x2616131a5382857d6ac35c0d6eec69f1accce2a3e562d023e3d71a57b57e0c27', NULL);
INSERT INTO public.onceward_chain VALUES (57, 57, 'e1cb0222', '\x4b911162b1d6a68b7c66e9e8421fc6343a779dbd37547601a1b124a8c6c285a9', NULL);
INSERT INTO public.onceward_chain VALUES (58, 58, 'e1cb0222', '\xe65748eda70f2b63b81ff005b6f7a95909d2b650f892d4a3f1c6795784c1954f', NULL);
INSERT INTO public.onceward_chain VALUES (59, 59, 'e1cb0222', '\x33d38f0ed8ca4e5febca60e4187ffe8dc04af3cb71b7d23fbad03dabf8b9f503', NULL);
INSERT INTO public.onceward_chain VALUES (60, 60, 'e1cb0222', '\x778d15374f1cc89a6bad57d98ac0a7afa569967c81953fba69cb7f7c1c13cf62', NULL);
INSERT INTO public.onceward_chain VALUES (61, 61, 'e1cb0222', '\xf2f5804937ecbcac1102abb6f9a9f5485b4dcfb71f0b996264e767eba430be66', NULL);
INSERT INTO public.onceward_chain VALUES (62, 62, 'e1cb0222', '\x8b7f79228e9935edbd5278f7d9db272769c699ed250c55bc396b613ce429b8fd', NULL);
INSERT INTO public.onceward_chain VALUES (63, 63, 'e1cb0222', '\xe9ca43e81fc882d670abdb84191550b1e561ecc0ae52315b985db20c24d3dd46', NULL);
INSERT INTO public.onceward_chain VALUES (64, 64, 'e1cb0222', '\xf520bf1119f180806b961b5431df175dfe6b97ecba299ed2c6c80b5e1484ad7d', NULL);
INSERT INTO public.onceward_chain VALUES (65, 65, 'e1cb0222', '\xad934a416b3b8cd9af33d6c2721724b73706643463d7e0b37c13fb515b6ccd5b', NULL);
INSERT INTO public.onceward_chain VALUES (66, 66, 'e1cb0222', '\xa46cbfabebc43dbd41823c20bed1d7986c1c57bad08b61902a1a81158a68f19d', NULL);
INSERT INTO public.onceward_chain VALUES (67, 67, 'e1cb0222', '\x09688a0334b6ee41caaaaedb81278b7fc39217bdc090759fa48da219840f51c9', NULL);
INSERT INTO public.onceward_chain VALUES (68, 68, 'e1cb0222', '\xbc751f91a48e3882f988c38a34379500d6a848333ee06f709673b319c5f17381', NULL);
INSERT INTO public.onceward_chain VALUES (69, 69, 'e1cb0222', '\x3ddf185172064a42bcce18f36385ded2d3d9eb23c444fc168d7d83a7cbd30600', NULL);
INSERT INTO public.onceward_chain VALUES (70, 70, 'e1cb0222', '\xce0ef34e42a171e36aa175e990a2ba51ca06e759efd8ed6c496af5ad7bf61eba', NULL);
INSERT INTO public.onceward_chain VALUES (71, 71, 'e1cb0222', '\x54f39aeaf52c8ce5ac8c2a3a65304040e0d89396835995077f08015cb21be06e', NULL);
INSERT INTO public.onceward_chain VALUES (72, 72, 'e1cb0222', '\x177db712f12f003e78d888a5ea99a99160c8e1cb693f537009930f0a4d6b0bdc', NULL);
INSERT INTO public.onceward_chain VALUES (73, 73, 'e1cb0222', '\x26fb30db99dd575ef8911e41fa8f9a10e0868b6c291f1e647ec2515212288c7f', NULL);
INSERT INTO public.onceward_chain VALUES (74, 74, 'e1cb0222', '\x8c22533df970ffb7f07ca330bf6ac2da7dab0b7a8ccde3ee630cae9ff99343c3', NULL);
INSERT INTO public.onceward_chain VALUES (75, 75, 'e1cb0222', '\xa422be639a472866090700d0031b1159ffae2b1684f2b02575ffe91d4fc479f4', NULL);
INSERT INTO public.onceward_chain VALUES (76, 76, 'e1cb0222', '\x3d8a414ce2674cbfb15ea6cea44fc2f3383bbbc3d37cc496ac187e4c1c99227a', NULL);
INSERT INTO public.onceward_chain VALUES (77, 77, 'e1cb0222', '\x7f290e61f9e49394e3abb8073def1466affaeac51173009878922870fdd29161', NULL);
INSERT INTO public.onceward_chain VALUES (78, 78, 'e1cb0222', '\x4782c2b989274951ac488c35f0fd33509730a78684d413f32979e988c56b6cc5', NULL);
INSERT INTO public.onceward_chain VALUES (79, 79, 'e1cb0222', '\x0b26433ea715d07225bc62a8eeb6800db9cb3ad8889cafed74567ad832805ec5', NULL);
INSERT INTO public.onceward_chain VALUES (80, 80, 'e1cb0222', '\xb580add3da4f81e4061433d8e2cc2f4755a6b7045b794c9a8b5b34b6faf36cf6', NULL);
INSERT INTO public.onceward_chain VALUES (81, 81, 'e1cb0222', '\x5d805fc73ad729793abd20b75f3d9ffe88e0e92abd3c893dd6679b5d588eb86c', NULL);
INSERT INTO public.onceward_chain VALUES (82, 82, 'e1cb0222', '\x912b9e4829e407df6d86ea997caf4f51a3a0b20113653ce57a463c110f3e8e9f', NULL);
INSERT INTO public.onceward_chain VALUES (83, 83, 'e1cb0222', '\x642f11862dccb6ceef13edcdd77079c2b55baa732ee2211aa046c5ea8a2d6967', NULL);
INSERT INTO public.onceward_chain VALUES (84, 84, 'e1cb0222', '\xe73279d5c2faf6bc3393e0e16b1a8f949218a91150985f4c49ab58f6a438930e', NULL);
INSERT INTO public.onceward_chain VALUES (85, 85, 'e1cb0222', '\x7fdb7f0cfc68eed34a96380180c8ee7e3785e8714c787ac140b02d4d1f1a4bbd', NULL);
INSERT INTO public.onceward_chain VALUES (86, 86, 'e1cb0222', '\x37ce833493cd30e13208ea1768fb45daa4bd16a3f1376e4b3befa65faf4f4a2a', NULL);
INSERT INTO public.onceward_chain VALUES (87, 87, 'e1cb0222', '\xa7af9c29650a80383be3cfafe6861007a9c2ce5e15a233ecd602c7fe26d7c806', NULL);
INSERT INTO public.onceward_chain VALUES (88, 88, 'e1cb0222', '\x23731b62d9cd6cf0f4d8df573abdc0037a29b918e0d5feadc12e8f2eb86ff061', NULL);
INSERT INTO public.onceward_chain VALUES (89, 89, 'e1cb0222', '\xcf3cef11ff9475cb630b7b74f0145bb137f7c1b4c710c4c491c1f661ed293c8e', NULL);
INSERT INTO public.onceward_chain VALUES (90, 90, 'e1cb0222', '\xa7d0532da9e20433ec8f29e84ce3e417868b69b74992ba7f2ed700e6b400c12c', NULL);
INSERT INTO public.onceward_chain VALUES (91, 91, 'e1cb0222', '\xace234b4c050f835fb6ff69ee122c778e4e3afb37f96ac0165b177c19e354b6e', NULL);
INSERT INTO public.onceward_chain VALUES (92, 92, 'e1cb0222', '\x406262a17d0edf87fc1bdc7dbdbeb40af60ab20feb1e3645806b5ac19c643ced', NULL);
INSERT INTO public.onceward_chain VALUES (93, 93, 'e1cb0222', '\xd6373401a1fb14aeea7c6c07efd184989a6921b3b29a4e9dc32483894de6008d', NULL);
INSERT INTO public.onceward_chain VALUES (94, 94, 'e1cb0222', '\xb162c4876739493bd12ef6c20c3bfedb1fa95fcfe5d54fdcec47921753b544b0', NULL);
INSERT INTO public.onceward_chain VALUES (95, 95, 'e1cb0222', '\x55ab02ae4edbe2cecde2d6cc3e237744a86b6274e27361efe18a3ac972f33b5b', NULL);
INSERT INTO public.onceward_chain VALUES (96, 96, 'e1cb0222', '\x1934df4b0ff3dccc974132515a8b6319b8dde9bfcda41e5ed458682cbb0a95da', NULL);
INSERT INTO public.onceward_chain VALUES (97, 97, 'e1cb0222', '\xe09134a305a72905ab0c0a6c89dc9ec41a62337cb566bce2a04b95a3e8e3c38f', NULL);
INSERT INTO public.onceward_chain VALUES (98, 98, 'e1cb0222', '\x808ae91cb5c925328a490480e9b023fbf94719a3e094315504962e608d4e915a', NULL);
INSERT INTO public.onceward_chain VALUES (99, 99, 'e1cb0222', '\xb20e9ef00d71671cce49581032ccb22263b0c7c8921da27b2f1539f55051997c', NULL);
INSERT INTO public.onceward_chain VALUES (100, 100, 'e1cb0222', '\xcc779261a3f80f02f9ee3d8e6114df98558564e83cb4216cc5ec6a2b9baabf3a', NULL);
INSERT INTO public.onceward_chain VALUES (101, 101, 'e1cb0222', '\xea3f81bbe750615fa77f134df144d9c5c9d6be93a1234a569e5c3099a1cbcba7', NULL);
INSERT INTO public.onceward_chain VALUES (102, 102, 'e1cb0222', '\x39374eaa24cd77ebcea20b006e2eebdee0a84463bdcd3539ff5e6a6cf527834a', NULL);
INSERT INTO public.onceward_chain VALUES (103, 103, 'e1cb0222', '\x5a04b4d15ae6b76bc165ff2f34cf8534705f880d13e7bc786d8b5bce1443288f', NULL);
INSERT INTO public.onceward_chain VALUES (104, 104, 'e1cb0222', '\x8d290f678ea6b93b39dfab5d1da701139f8b608568b496a73a6e85520ea71c21', NULL);
INSERT INTO public.onceward_chain VALUES (105, 105, 'e1cb0222', '\xbf5f5b56bacbd2abc6c30a9530a596de99734f782cbdd498b4c9c47508691cb0', NULL);
INSERT INTO public.onceward_chain VALUES (106, 106, 'e1cb0222', '\xfa64a50858130eea07b9a4f0f33cc2a39cf3998d45022c2b706091605df4ec4d', NULL);
INSERT INTO public.onceward_chain VALUES (107, 107, 'e1cb0222', '\xca10cacb5fbcfb4e1adead6f8cc057a3afa1f04c5085fff26a54d56a425c430c', NULL);
INSERT INTO public.onceward_chain VALUES (108, 108, 'e1cb0222', '\x8ef1595b52cbc4708edddfce02790a6f542cecd1e5420e9df7ab5aec03f7604e', NULL);
INSERT INTO public.onceward_chain VALUES (109, 109, 'e1cb0222', '\xfe0f2889f43164d1796c4f0780fcf963e49bfd06748bbc2d2d1e6f350f57015e', NULL);
INSERT INTO public.onceward_chain VALUES (110, 110, 'e1cb0222', '\x7152f33c9e957e68514ff974c3a7511ee834967f5dd124113bc67c0f9014d1f3', NULL);
INSERT INTO public.onceward_chain VALUES (111, 111, 'e1cb0222', '\x247355294c682b4b58c7cd2338785cbeeba3298bbba4c61467e0b91e81b1fb51', NULL);
INSERT INTO public.onceward_chain VALUES (112, 112, 'e1cb0222', '\xb4766e89ac6097f0eaafd064971a53c5402315cdb7dd87dcb91dba9b2fdbcf6e', NULL);
INSERT INTO public.onceward_chain VALUES (113, 113, 'e1cb0222', '\x1c2f46f14b63c440e6a42a7c334f89a34fe43196a81360f8c777cc183cd39ff9', NULL);
INSERT INTO public.onceward_chain VALUES (114, 114, 'e1cb0222', '\x2e0e1dfe87ff32f32a7f67ca8feb75e3bd7163de6ccff1d6f4c02e46d42e94b1', NULL);
INSERT INTO public.onceward_chain VALUES (115, 115, 'e1cb0222', '\x5d5b0611cc68d71b383c846919f8f5ee9c60a391f5524bebb4247dfce1076c83', NULL);
INSERT INTO public.onceward_chain VALUES (116, 116, 'e1cb0222', '\xd62fd7e33249174b6161721dd1398395b32ab4574a3605a1520eca2cd97a1041', NULL);
INSERT INTO public.onceward_chain VALUES (117, 117, 'e1cb0222', '\x22010c80b1a226ea40f559faa4fcbd9211e8187c0fe4b12e437d1312c731151c', NULL);
INSERT INTO public.onceward_chain VALUES (118, 118, 'e1cb0222', '\xdbc05efce7fbd67322aef453c8ffa3908029ca192fa4303dab4f4ca98bd037cb', NULL);
INSERT INTO public.onceward_chain VALUES (119, 119, 'e1cb0222', '\xf5efff33c58da356007b1e849319041a73fbe5a47b2a447e02c35300de08e0c5', NULL);
INSERT INTO public.onceward_chain VALUES (120, 120, 'e1cb0222', '\x866921f295da9b4cff7f12f0a94a34f87f2d6a51e689ad30da36ac20db0bb957', NULL);
INSERT INTO public.onceward_chain VALUES (121, 121, 'e1cb0222', '\x6fd83b31667f256586e7f206863d31f5a9b6af889ad202e76fb302f75bc85156', NULL);
INSERT INTO public.onceward_chain VALUES (122, 122, 'e1cb0222', '\x5370c77060287ae6a31562373d0d2ef2de0cbfd451aac0010e8ade001760e541', NULL);
INSERT INTO public.onceward_chain VALUES (123, 123, 'e1cb0222', '\x3b6c1e72a932ef4fe8cee92a26342f7fa53186a826f6d236d39eff88662c1c2d', NULL);
INSERT INTO public.onceward_chain VALUES (124, 124, 'e1cb0222', '\x1972db961f5e5115ef4bc01de74f7fe3a3eebe431ba2753ddbc6ce61922ec237', NULL);
INSERT INTO public.onceward_chain VALUES (125, 125, 'e1cb0222', '\x49ed5e943e7ce8f32d6b118f5f3ef297ba0ddd7e7d3f43291baf255670223b2d', NULL);
INSERT INTO public.onceward_chain VALUES (126, 126, 'e1cb0222', '\x28d51cfe145358692b884aa1df2254363e370f62d88aaae5003d78f4e720a95e', NULL);
INSERT INTO public.onceward_chain VALUES (127, 127, 'e1cb0222', '\x5e7b08b8b45b5ffb25960374725cc16dd09832d743fd3f7c8c6b2e2a3e6e191a', NULL);
INSERT INTO public.onceward_chain VALUES (128, 128, 'e1cb0222', '\x3e931bf01876edd204ddb819c010e212523e3c6c9222ce6ea8736fe124d15865', NULL);
INSERT INTO public.onceward_chain VALUES (129, 129, 'e1cb0222', '\x5dce3578fd30d57351483ac4f31932ae0661ab0693f7141ccd7b7e077338daaf', NULL);
INSERT INTO public.onceward_chain VALUES (130, 130, 'e1cb0222', '\x22ffc5906ca4d982d9405295ee9953166c4e57b48bd11c20d2a6263475311779', NULL);
INSERT INTO public.onceward_chain VALUES (131, 131, 'e1cb0222', '\x1375082fd6ee5211acfca7f63b927bd692c864d2fc32b51d34e8f178bf73c3a5', NULL);
INSERT INTO public.onceward_chain VALUES (132, 132, 'e1cb0222', '\x5ee3eb4c41b90851aeec0cc0cff4b1279b8fe4864076902573ccb20522ebe588', NULL);
INSERT INTO public.onceward_chain VALUES (133, 133, 'e1cb0222', '\x387ebf4926e947d3df72fa11b1a015c85e686dc70ba1318f1ec124bb66f153b1', NULL);
INSERT INTO public.onceward_chain VALUES (134, 134, 'e1cb0222', '\xc98dd20959e1351926660565bf3324980eb9e8c4eb71b4973cf3458d9ec05558', NULL);
INSERT INTO public.onceward_chain VALUES (135, 135, 'e1cb0222', '\xf772093274201ef7f6dfea064d2040322e9e10095244e4df167fdaadc0c9698b', NULL);
INSERT INTO public.onceward_chain VALUES (136, 136, 'e1cb0222', '\xbbfd3c8f8f067848cab6557db425a0da6c6908ebf79206261687ea07c0adf9aa', NULL);
INSERT INTO public.onceward_chain VALUES (137, 137, 'e1cb0222', '\xdb51324dde643567e02ee221171c6cfc5c173ca1593fb68af3f860ddd125859f', NULL);
INSERT INTO public.onceward_chain VALUES (138, 138, 'e1cb0222', '\x850eed910532cc7a240199080334f45e727ae6f56853229d4be61d38adc980a4', NULL);
INSERT INTO public.onceward_chain VALUES (139, 139, 'e1cb0222', '\x3484d9f184642309abeb8534fd6ddf0a2c6360e835ff83c68bb708657deddaf5', NULL);
INSERT INTO public.onceward_chain VALUES (140, 140, 'e1cb0222', '\x7fc7c454da0bedd9ff157c59dadf829f519b39210f908f04f749e6bee7bcc96e', NULL);
INSERT INTO public.onceward_chain VALUES (141, 141, 'e1cb0222', '\xca3573f8daf55782144b540aa5f8a341b8d7497b876d9ad0bfaf7bb6b1fcb93d', NULL);
INSERT INTO public.onceward_chain VALUES (142, 142, 'e1cb0222', '\x6c08d67b44940366aeb38bbf36ee64d1bc428a3f2ce8289a9a5bfc25f5aaa708', NULL);
INSERT INTO public.onceward_chain VALUES (143, 143, 'e1cb0222', '\xf149e247243e6004122ed4dc51675f357a05a32b7ad805b1e85f6c45587d6d50', NULL);
INSERT INTO public.onceward_chain VALUES (144, 144, 'e1cb0222', '\x1d15115c01f7e9e2f919fdb1cc4f3be351241b45f2df283172557642321be497', NULL);
INSERT INTO public.onceward_chain VALUES (145, 145, 'e1cb0222', '\xa962421879a1076914c986e985a05a8d66152d8e5959d1addf7be10abadb0fb0', NULL);
INSERT INTO public.onceward_chain VALUES (146, 146, 'e1cb0222', '\xc33a93429e87a862510b865232cfddb2d96f2b19af8c56abd44a9033a66daca3', NULL);
INSERT INTO public.onceward_chain VALUES (147, 147, 'e1cb0222', '\x198f1e4ae72c4778f5a255debf1d09de3cb79f256c9ca0145c9256edaa2036f3', NULL);
INSERT INTO public.onceward_chain VALUES (148, 148, 'e1cb0222', '\x71867ee07fac7062ed91cf835f2b70a5b3e608835b3d6b6cfab3f0ea29a91f3f', NULL);
INSERT INTO public.onceward_chain VALUES (149, 149, 'e1cb0222', '\x936fe2c10602bf885361644bbf91db2d919fc6cba74dc47f3f262f4f558e9fc9', NULL);
INSERT INTO public.onceward_chain VALUES (150, 150, 'e1cb0222', '\xd236a8c4082523bbe7b07255c93e3a13b7b1c481c340481dc870740c3090621b', NULL);
INSERT INTO public.onceward_chain VALUES (151, 151, 'e1cb0222', '\xa1bfa63a5260999327fd2f9f417d57ee8f073f0eff64b63bd7eadf5e117ed150', NULL);
INSERT INTO public.onceward_chain VALUES (152, 152, 'e1cb0222', '\x7dc719e9a9d6f629ba0f66d154061e5c739d46bfeb7e91be2eab5acdeac9ec07', NULL);
INSERT INTO public.onceward_chain VALUES (153, 153, 'e1cb0222', '\xf9377e1ee59ba0fe9bea01184f78f7a656c617441b5151241e5267819f92b8ba', NULL);
INSERT INTO public.onceward_chain VALUES (154, 154, 'e1cb0222', '\xdcfa2b023c06914733ede6dad9d19be1371aec0448ff3fc1e7bbe498a0806074', NULL);
INSERT INTO public.onceward_chain VALUES (155, 155, 'e1cb0222', '\x46db4cfffe9a2dbacf469b7c33c4a43549ef01aa251efcaa47df80e92c972af4', NULL);
INSERT INTO public.onceward_chain VALUES (156, 156, 'e1cb0222', '\x6aac189649c7be6c1ab18c1badc5e85af6d62b3a7f4b426975e0b5c23ccb3ec5', NULL);
INSERT INTO public.onceward_chain VALUES (157, 157, 'e1cb0222', '\x6ba8c46578f786ea5353e08248cb2c2397791f65afb277d50dc48fc65f6f6a55', NULL);
INSERT INTO public.onceward_chain VALUES (158, 158, 'e1cb0222', '\x3a5164ff79a86a62ffa264bdf41736b819c2985eda7f9ad79d89951bed0137ae', NULL);
INSERT INTO public.onceward_chain VALUES (159, 159, 'e1cb0222', '\x30b5fd0854d3c405cdd540f809e2b20128538296685d96d0000fad11300d217d', NULL);
INSERT INTO public.onceward_chain VALUES (160, 160, 'e1cb0222', '\x726d2af3a430414693fcf5e256fcc2117ebdf3e07b23983ac924188e3fae4d08', NULL);
INSERT INTO public.onceward_chain VALUES (161, 161, 'e1cb0222', '\x7e388d747bbc2d947ff44fa9000d7c416f2c6527429d5558c9874fda1a786060', NULL);
INSERT INTO public.onceward_chain VALUES (162, 162, 'e1cb0222', '\x72e3e110920547af9461f6b77262fe3e8066c6cd2ea21819de9a90f038d94a1e', NULL);
INSERT INTO public.onceward_chain VALUES (163, 163, 'e1cb0222', '\x86ea1f97c8afc56ae6583e03a39678265233861fc5d6a41c585744aed9eb3a9e', NULL);
INSERT INTO public.onceward_chain VALUES (164, 164, 'e1cb0222', '\x0d9f11d1e4dc3abd8795885150ae0680302d6148abd76d2b69729a67cc7886f5', NULL);
INSERT INTO public.onceward_chain VALUES (165, 165, 'e1cb0222', '\x4434507c0956dab19aab766822907f7f148e2b3d27ffa08df93c79972d9bbf16', NULL);
INSERT INTO public.onceward_chain VALUES (166, 166, 'e1cb0222', '\xb9ff7e16e043a54845bd6165c770fc35ff5e550ccf0602d298b63a6fd8782a63', NULL);
INSERT INTO public.onceward_chain VALUES (167, 167, 'e1cb0222', '\xe4eb03a70c84207d8e4a3e350d19dd761898b2835010c7d7340d0447a5469f29', NULL);
INSERT INTO public.onceward_chain VALUES (168, 168, 'e1cb0222', '\xb94a7e8a082d87130b53e17cd4825bf71cac4175428cfaef8c8f39ee0d06d1b2', NULL);
INSERT INTO public.onceward_chain VALUES (169, 169, 'e1cb0222', '\x0995f3933819fad9db9228a29465242c08c92f31b82d81075cee7c2ac0166e11', NULL);
INSERT INTO public.onceward_chain VALUES (170, 170, 'e1cb0222', '\x99a6347fd8bff1844f955cc3547987050abc610c2a8ac75c1400563eb1e0c338', NULL);
INSERT INTO public.onceward_chain VALUES (171, 171, 'e1cb0222', '\x447621739287e09de885748c72eaaec91401a72a8607d3d4022d25b5588151b5', NULL);
INSERT INTO public.onceward_chain VALUES (172, 172, 'e1cb0222', '\xf2e958cdec6fe15579f957e54024106f219f9de8ff1dd4f22b4edf9f95372efb', NULL);
INSERT INTO public.onceward_chain VALUES (173, 173, 'e1cb0222', '\xb02ecfa38c94bd5ca2f4e4bb31b8b262cbe7064582b4cc3796e4c9756e13b8ac', NULL);
INSERT INTO public.onceward_chain VALUES (174, 174, 'e1cb0222', '\x73530ec73aadcc365148591a85749e35403a1fbbf19aec8784f2a28bb803f74f', NULL);
INSERT INTO public.onceward_chain VALUES (175, 175, 'e1cb0222', '\x069cb924601a557394041edb4462de375389914e13ef6fdaa20d58a192f008d9', NULL);
INSERT INTO public.onceward_chain VALUES (176, 176, 'e1cb0222', '\xdc3d334b4aca964b62d14f4f8aa5972894a124c08b89d5bf67dfd6d267bdd030', NULL);
INSERT INTO public.onceward_chain VALUES (177, 177, 'e1cb0222', '\x7449ed8c3c0b8039a6cd5616407eb330e836fa505defbba5b5ab8583ae531e8e', NULL);
INSERT INTO public.onceward_chain VALUES (178, 178, 'e1cb0222', '\x55ca928c8ca9333e00b51bb1921aaef191b9e9f85bae073e57b597bd9cba97e5', NULL);
INSERT INTO public.onceward_chain VALUES (179, 179, 'e1cb0222', '\x28f5a0261889e08d01095556fce4e53696dcbf52a4653d2a05497f3018da4e64', NULL);
INSERT INTO public.onceward_chain VALUES (180, 180, 'e1cb0222', '\x9c74f3ec5442dded0b6542d1026e26ee56ad1ff3d8ff4687900c088e19c4d31b', NULL);
INSERT INTO public.onceward_chain VALUES (181, 181, 'e1cb0222', '\x7d9aa2ef09cda4bb95d8a6ec5cf718a1ca31a51e8180aefc1a29ad5fe2f14792', NULL);
INSERT INTO public.onceward_chain VALUES (182, 182, 'e1cb0222', '\xc88883bce60b57f93123638bf9707e44cc9337bb229c7a4edc230a8d352f9029', NULL);
INSERT INTO public.onceward_chain VALUES (183, 183, 'e1cb0222', '\x035067ef5b5aad4fd1090840bb5de39527a1a0cc7fe44f03d2e483e09fe750af', NULL);
INSERT INTO public.onceward_chain VALUES (184, 184, 'e1cb0222', '\x4959689fc4c77b26c37b3632395c75a96fc268fe6c0fc1a8ad2ae53c05a2ba11', NULL);
INSERT INTO public.onceward_chain VALUES (185, 185, 'e1cb0222', '\xc84e012374f28323472804c9ad6b49cf6ead0be80b811cec45c1a6da892e5149', NULL);
INSERT INTO public.onceward_chain VALUES (186, 186, 'e1cb0222', '\x2c6329af5c94ead08b2440fb5e8e8006bb4c153e0ae932205bae1a0fb45d1f70', NULL);
INSERT INTO public.onceward_chain VALUES (187, 187, 'e1cb0222', '\x2a1481bd757516511fd4a816c1c9b1da9aceb7940ec969e648a6800b061e88f7', NULL);
INSERT INTO public.onceward_chain VALUES (188, 188, 'e1cb0222', '\xc0d9f87f82c74b73e6d85e518b36393affd42b9fef18d9447b824280f717b6cb', NULL);
INSERT INTO public.onceward_chain VALUES (189, 189, 'e1cb0222', '\xcc1390d965a325f70c7713efdec18c0c4fa4fa4432a16ebb9671c51619a49c3b', NULL);
INSERT INTO public.onceward_chain VALUES (190, 190, 'e1cb0222', '\xb696cac86f34d281bf20d972184492da4f7897ee4f4d3c45a071499503157de9', NULL);
INSERT INTO public.onceward_chain VALUES (191, 191, 'e1cb0222', '\x5db2d2579bd3e0088c8e6ab29f27412f06a8303206ef3177c79c6bf439acb373', NULL);
INSERT INTO public.onceward_chain VALUES (192, 192, 'e1cb0222', '\xde411caa4e40a09503d642d96521e9ec3962a6d451ba50ff6c4d659c9349c2bd', NULL);
INSERT INTO public.onceward_chain VALUES (193, 193, 'e1cb0222', '\xa1617db6cc14dfd72ffbced5a135002f41fadede6e9a79d32a052c499619c114', NULL);


--
-- Data for Name: onceward_control; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_control VALUES ('ledger', 6, false, false, 0, 1798792301.593187, '4csCIqRw5Uun+9jMW/jTN0dJ5ILQRcXmudon6EZiU7OPKC3pbJF6qsp5dXeMQEdHZjvykKhvEDEmWov3blsqmmAn3ViiRQ61MzPvrmV8WS/nba37Y4d9xmbIItCaBor2', 0, 0, 13.759706020355225, 0, 0, 0, 'a97dff68-6851-4279-9b85-839436ed5a7f');


--
-- Data for Name: onceward_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (3, 'ledger', 1798792281.254166, 'onceward', 'forgotten', 'running', '{"workflows":1,"operations":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (4, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798792283.603659, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c96372d64496257f2e46d43f80cf0246"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (5, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798792283.6548781, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"96009c7f13cd0acac6f43c339cfc55619dcda0df4213c5cea89b0c2cbebb84ae","reason":"The upstream answered 200.","stored":{"2":"71037e8a6d6ed38c1a76ce5948a81dc5"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (6, '4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 1798792285.139952, 'onceward', 'expired', 'succeeded', '{"payloads":2}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (7, 'f3ad0294-176c-47e4-b31e-f5f8328deef3', 1798792287.041879, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"85deae3a984e7d161f75fa6470a84015"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (8, 'f3ad0294-176c-47e4-b31e-f5f8328deef3', 1798792287.081416, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"020dbfcf628e1eb85d51af7e3e399fdbbb9b7fa4039111c6a2f79e1f0321f4bb","reason":"The upstream answered 200.","stored":{"2":"9c22a7d689fd544d38f690e118ccb632"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (9, 'fb3280c6-c161-49ae-81ee-962aaa6653ce', 1798792287.092522, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"12bae6138325bd40078ab30e526dfd6e"},"request_sha256":"db6d0299a51354533d59b2f642cadbd727d20f4d2f3ad8cf98d280e04a68ab99"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (10, 'fb3280c6-c161-49ae-81ee-962aaa6653ce', 1798792287.1018937, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1f209dc74b7206d7f997eb673c85308be7d35b4151d48efe4c97e2604cede358","reason":"The upstream answered 200.","stored":{"2":"717548eb1f88303c320f2248bfabbb2b"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (11, '7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 1798792287.10937, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"de375518fa298cc66c4e62db77491f5d"},"request_sha256":"4824a94acb00f4487e6458f11ecfffc2d687f5c6b09bd012c8f94532252aa8db"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (12, '7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 1798792287.1195133, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"04ee1a1d79e9fb2f8f1b05250795ed94d97c5b45136a04592e32d1c8fd6889b6","reason":"The upstream answered 200.","stored":{"2":"50689e579781e98522071a3d7344806c"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (13, 'f21bb3f8-abea-42cb-91c4-5027c15a8f97', 1798792287.129706, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"679039972adc8be42e48b971c2014080"},"request_sha256":"36e2a57ea0550cf7ac2f3240f55c19771b6f7f3de6d6ce6b11d78503bdf5cb42"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (14, 'f21bb3f8-abea-42cb-91c4-5027c15a8f97', 1798792287.140401, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"4478179cd0030d3a1358c51c083ce9bc9973bdd46dfbe8085189ec14908c1b4d","reason":"The upstream answered 200.","stored":{"2":"00b8b69825684870d11040a33896f7d8"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (15, 'f5e349bc-0333-401b-977c-09c6f6956c52', 1798792287.151048, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"7a05edd3fe721fc7e111cc0290124769"},"request_sha256":"73b13be4644293f2f27a3bfdcccb819ca3bfbed0298ce73ba79461e8266debdd"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (16, 'f5e349bc-0333-401b-977c-09c6f6956c52', 1798792287.162333, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"5010edfbdef4e458d26cf9a37753d2e742394fe7f8b55e121b0f77de465b4f6e","reason":"The upstream answered 200.","stored":{"2":"d8d54c00dac4ef174e806195cab6b7be"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (17, '3375d88a-57af-491c-9c19-486160b3f596', 1798792287.17085, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"9345bc547fd229c5b657265cbad9dde9"},"request_sha256":"dcdcbfaa532a03b21d9587379a2f1a83efbc20f1a8732281c661d61828df98a9"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (18, '3375d88a-57af-491c-9c19-486160b3f596', 1798792287.1793168, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"a66c24de5689f338eed3188fb12ed13680517710709c8d08822da86b0d79ce02","reason":"The upstream answered 200.","stored":{"2":"07842332dc5eb00b1e29c5c3b9302455"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (19, '73c218ce-df72-4d05-a635-56a32bf6ff15', 1798792287.185422, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"cc63a08b7764095c0fe52a5365b90686"},"request_sha256":"f8461efac85778916c5813e094a5cca7da9bc44bfc136ec78256e5d9073b402d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (20, '73c218ce-df72-4d05-a635-56a32bf6ff15', 1798792287.1913607, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"7ffe2c78b5afbadc44f3830a382f3f565bacbb126daa8a2979a8ac0e43bba8cf","reason":"The upstream answered 200.","stored":{"2":"6819b67e20b690464b4a98598484d00a"}}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (21, '0a826d6848d1d1db60aee6071e83f537', 1798792287.22296, 'caller', 'restricted', 'open', '{"constraints":[{"that":"args.item != \"gun\"","message":"`args.item != \"gun\"` must hold"}],"reversible_only":false}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (22, '0a826d6848d1d1db60aee6071e83f537', 1798792287.22296, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (23, 'ledger', 1798792289.722331, 'onceward', 'key_added', 'running', '{"key":"05aebc50"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (24, '8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 1798792289.876135, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"92a6d266229255c00c09bcfcc275fc3c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (25, '8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 1798792289.9243104, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"76e87071d14b9ba6e3a4c5bf0f4961d13ddb2cf50b77aee72885949ac175ebd4","stored":{"2":"0465fb2cc19699cca7bf88bb711457d4"},"private":"Ba68UIy8EIygFFl9okFl+Q2RucN1NdOlLMnCzozRFhtzTpIBbajPXggZGJIffglPhxnfZzlKHy6krge6DOZl7HKYCTTMgkWE"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (26, 'ledger', 1798792291.718501, 'onceward', 'key_added', 'running', '{"key":"e1cb0222"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (27, 'cd85120c-31f5-4cca-aa79-2ed75191eda7', 1798792291.810031, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"a79eebfb4f2841922bd6bfb3dcbe4a22"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (28, 'cd85120c-31f5-4cca-aa79-2ed75191eda7', 1798792291.837139, 'onceward', 'changed', 'failed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"305143d9020e8c390b49545da316a0ac"},"private":"4csCIkxaPWZa+PzJ9SekpTG9yfy90UsI+fretBDeCnvMgqxkZVIEZktv5Hchexu7hvMxmkl1vsJWj/MDPol80XCjfD+hR3u+"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (29, 'b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 1798792291.875844, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c76a135308c871a5558305776d206b4c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (30, 'b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 1798792291.882226, 'onceward', 'changed', 'not_executed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"c96bd1c87e4e42ac19112405f32323f8"},"private":"4csCIi4vHYcdMP5t7hNlzWzCYp/LzMBPC9+t0sPkRgCufKlmI889Yq/yjZDG5gGepFcAVesxwG76cPIWzn1hu0CaeU26X5/u"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (31, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798792291.888948, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"07534ebf8f4d32f91b27d5bae463241a"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (185, '8666a8de0d048625eaf65ac5c67bf877', 1798792295.868376, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (32, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798792291.894379, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","stored":{"2":"e94b88aa930b8675d8a894f1abf430a0"},"private":"4csCIqyRHqzDGHxQYmwKl7/kp84fsZ2AGCqEx4Fi63ojUvyPj3eK8KMnh/fNXamIJeGtJXHMm4cc14dBa71NqXu1+4ffuQy6"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (33, 'f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 1798792291.894379, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIrB8hRBMxYW3/6Z6enZnnH8h7KIOo0W/sQjgRf1vEyKsc71SQRe5s4bdPsO4zwCUR0YFqi/pmoXuHm50Cv38TJNw7liJ6fZxRGkURMDMR4dpGKcVEjtFaJ+WPX1z5w4kM85J2OJEJWelY/eIIAk0ZGnXZdj3itE="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (34, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798792291.907143, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"482500c81b6cfc226a8828ca5bae8dbe"},"request_sha256":"60822f34e5dae5341b6fc09c428f8728b588f7944ca659e7ff0791931262d390"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (35, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798792291.911245, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"2cadbda9bb1d165ae4fb45c46fb75ac144a531757648affa8ea63054f25bf79a","stored":{"2":"e70f2b63df97c0e29c0bde49d7ab43ab"},"private":"4csCIvVWgqg2uapVHbT3PVbDFkx6omQfqs9JvWG3+rOr5XtvoGwLJ+PW2J2bLMvrw81TZi2vhyZ9yv8U9GA3bPa2uClnUGy8"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (36, 'c3077939-c93c-4e30-86e2-2f797961db7b', 1798792291.917691, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"eeee069e43825b676899590e03d891ac"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (37, 'c3077939-c93c-4e30-86e2-2f797961db7b', 1798792291.92476, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"da5523ec6f44e75535ef6e4e606fe3b62de5912ab1b580e4ac465cadaec45399","stored":{"2":"3954cd291094bee38899708ab787fe9b"},"private":"4csCIq2ZvLYTUVoKANxl8GFm/e4ux6cAWi7Zs+jbYGzyYiVT33hO/HgSZINiUablpmfHc7KMTW29sBCxPHy+jv3CnmKeDDOS"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (38, 'f35b4207-f4be-4757-acd3-c47669cbe2a6', 1798792291.93022, 'caller', 'refused', 'succeeded', '{"code":"already_done","rule":"overtaken","private":"4csCIqaPmk3SLn1yRTDY388+rl6AzzDaHk58MHVRBVT/lbv9AoEf/FCqbpfHBN4="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (39, '546c42b6-5477-4c48-9f28-ab83e43086dd', 1798792291.938516, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"482500c81b6cfc226a8828ca5bae8dbe"},"request_sha256":"60822f34e5dae5341b6fc09c428f8728b588f7944ca659e7ff0791931262d390","rule":"confirmed"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (40, '546c42b6-5477-4c48-9f28-ab83e43086dd', 1798792291.9461532, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"0ee4a3a0a208a7bdd872116416bb4ffed92078d6f0c306f7ad8139943fdf4919","stored":{"2":"42ba969875ef663b9ea26a897429b97a"},"private":"4csCIlhnADROE2bteNL97+I7MuOWj0alTP7DuJJGQb4fcqsoGfM+FpsEJyyPerrbqZnpfs3K39+pVqZayH4W03e1FCcK4fOo"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (41, 'b63ee84f-011a-41c9-8274-d1f277f423d7', 1798792291.952778, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"24bfda948a5dc1757fff5a3c28d93a12"},"request_sha256":"f8461efac85778916c5813e094a5cca7da9bc44bfc136ec78256e5d9073b402d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (42, 'b63ee84f-011a-41c9-8274-d1f277f423d7', 1798792291.9566534, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ed61bc0b3c47ba698583428f66548717d3a6b86bda7245ba56365c88b8fc1b52","stored":{"2":"10b1a687e14db40c511caa5175a69a4e"},"private":"4csCIh/z9bPx4oTWhUcQ1IS5Pze5IZMW+3f73NLpKS+WA7OQ9uj4O/chI7f0nOuagrpfSK0vZ0ryyE+bJSzqVEfiVYZoawNW"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (43, '7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 1798792291.962537, 'caller', 'changed', 'awaiting_approval', '{"was":"not_executed","stored":{"1":"16fa5b6bcf06cb5797279765f5ef9f5b"},"request_sha256":"3e9ec356b4a1559eed74bb416a847f11efcf844640180ccca95b4d1606e79685"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (44, '7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 1798792291.975566, 'operator:default', 'changed', 'cancelled', '{"was":"awaiting_approval","private":"4csCIi8QK1lHtFGZuzvoaiqMVNyoKY9HSzALNKKD7UtK60tmL87h0zEYElf1jXs24MhxNT6i"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (45, 'a0555413-c73b-4c5e-9286-60c5c232d4e1', 1798792291.981344, 'caller', 'changed', 'awaiting_approval', '{"was":"not_executed","stored":{"1":"3ce1b1ebf25eb5e76ebb784154d209a7"},"request_sha256":"3e9ec356b4a1559eed74bb416a847f11efcf844640180ccca95b4d1606e79685"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (46, 'dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 1798792291.98766, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"79ebcbd31dac22ab46bf34ed55fe8dd0"},"request_sha256":"70842fbf9973ab5faf9c81aa81cbdc0bae0dbddf6a26b1e23b1a2541fc14e4f1"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (47, 'dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 1798792291.9919357, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1e2523761a80371c63d07845fb3435110afc52afe6bf73bca6a137b76b5bf81c","stored":{"2":"d7d66848c4ecb60eb13d539440e41074"},"private":"4csCIhNdgTYqr3LkiDYMfSr5Q5ZtljZNmbsbALIjObF+PV7F2GmNBiHgMWvFO2xgrAQHOxJJH44SOvu0mPNgDfKAajuFw9Xn"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (48, '0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 1798792292.003484, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"9de3a5d135ee6c3346549d7073f7ce83"},"request_sha256":"94fffe61e7385a9d566a493b0d662425196f672f37e431d675b09963aeaa5c4e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (49, '0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 1798792292.0119436, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ae3373bab3de4166d26ba7622b220b151b7d46beac42256b032e9e273b6cbadd","stored":{"2":"d533006c97bff14599c3df73f808d0b1"},"private":"4csCIu+0Se18iS5cIE1Efr3n+XnITj/b0etF8K7aNc6ZjhZdwV8a5QfGFxgRJVrypyib4xnuzKaXqSNXMhwbP5wgdX3e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (50, '79ee0d6d-d873-4086-8b87-2237db7b6dc9', 1798792292.018011, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"73c80746fa571283299139502527ad3f"},"request_sha256":"b39a7e0e65368de8e21dbf90234b864588b45a5681dc5bc18cf5419deb2a966e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (51, '0c3c8454-cf58-47e5-80a1-42419abdfda9', 1798792292.023744, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"b6fa6d1048490e42c0d5d2cbca7c5e12"},"request_sha256":"29ac70e237e7f0af343881dc5b9094b1d48fa0dd1650230461a39e20039cd924"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (52, '0c3c8454-cf58-47e5-80a1-42419abdfda9', 1798792292.031431, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"7ac38254f4dac934cc91990e2c6c65e6cff1fc00d02075037603ba000401be84","stored":{"2":"7f9ff9736ae21a7310edc7204c886d04"},"private":"4csCIrzx9cNgQPgZWmP2nOGNGX8mavCN+54yCAEcra5dEvIdcIsxLppoFjp4AkYh3uy/N9I0f73oGpaqNG59WRBLgPOVKcFrFw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (53, '6f991562-9442-43fa-8d30-a95d96be38e8', 1798792292.037734, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"3377627c31dd5aafbb652f89a42357aa"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (54, '6f991562-9442-43fa-8d30-a95d96be38e8', 1798792292.0422776, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"fe2d4a30bdfe8254d53ca62a0bfe7466cda64105f0047d91fa0dfc9e0784c86b","stored":{"2":"52d262d158af358a544c5280d57d18b1"},"private":"4csCImWf0FXaQe1F+oI35ulbW78kOooaPbgaBuhx6W8V+wa+WxlMqvl5DWmRcRsc64VJK75fCaDmIpCvSNEAgfXzy9ma9hhi"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (55, '5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 1798792292.04736, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e8c27740e78d5cfdb11e5ab7c88aa1a4"},"request_sha256":"82b3ddedba2d44ed70d14512717e4168c8d9ea6e7598eedd6c4eaebcc6e00a44"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (56, '5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 1798792292.054311, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"0ddc794dea08db54ff7cb82488cb07d6a78b1b26009ee86b545350bfe889e66c","stored":{"2":"90ffeb518f574f1037dfc2f6040eeb31"},"private":"4csCIq5jFYPM4G5pdLyqQl1HpImqOkX53HqgUzoLzd48By3fOX+J3hpME1cVj3gyhuVTUdXM8uE4qiauY13nTFFQeOvTNn/T"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (57, '7de796b8-ece0-4417-8741-d8f281723120', 1798792292.059718, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e723c009d8fb30aa3a4294d81bd6a1a0"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (58, '7de796b8-ece0-4417-8741-d8f281723120', 1798792292.063841, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","stored":{"2":"e94b88aa930b8675d8a894f1abf430a0"},"private":"4csCIiyFzADVy6sWg4bOAB8C25L/I0CEYzuyQjCKOyjJk/DM+pl9BFfTrQ421rL9l9F9fsBRy806D3Fv7334SJXJ4FqpH3yM"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (59, '7de796b8-ece0-4417-8741-d8f281723120', 1798792292.063841, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIpWMrgFRD0bAYJrU0EDMVHYvr8ZBwLxlmYskwjIwIaqkFSZy6gFHun6qpaIniNdg8XK14kpxb9HCAYjQSCupWEiej3inyVIuaQ9Mkp1DKc509eWJB9y4xAyka/tZhSqbFc8GkXWAzS0Z1P7ChzExXCaN5mfefXE="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (60, '7de796b8-ece0-4417-8741-d8f281723120', 1798792292.079134, 'operator:default', 'changed', 'not_executed', '{"was":"unknown","response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","private":"4csCIroxObk+S8H+GBhkMHm9beZHPjobYWBeXUZZ9L1vsCdwFvj+RySBQTs+t1ej2fkzC32/"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (61, 'f0fec0b5-0469-4627-a71f-13f334a5ebb6', 1798792292.090431, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"dd3beabc7c30921d898ebe564cabf093"},"request_sha256":"8697832a074fc45e743a77e07f517f4a879965b3a8d4243c76b3763b8a4bc8eb"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (62, 'f0fec0b5-0469-4627-a71f-13f334a5ebb6', 1798792292.1115892, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"28caedeb3c5615ffe1cd3cdc251c09c1d80750ddc26df2dac4fde580afb1eb64","stored":{"2":"76a7bd1ebb4991eb5441c35af8c4d242"},"private":"4csCIr+ZFEgSFJBOYbZ+EjnEfuJ1LqBt1VojTLeAvG2LM5wVv62+k5R6TAiWROOHZypLXa+jyBjIZTgJ+3drkKU2Ksvl4hp2"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (63, 'bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 1798792292.120259, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"99c0f98ec942b1214db0990810e66e49"},"request_sha256":"14d0f072cabc0e719df1679cd7c86b257901b168ee8058b978a68ad2cfd08373"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (64, 'bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 1798792292.1259608, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"9c5642a90f9a97c83f579f8ecdd6ca37660197aa44d5ebd0ee27b537a30ea126","stored":{"2":"b2f5318c8e34cfa5c8a4304a9d2bdf44"},"private":"4csCIgZ+nUXp0QqNfH9jDPJKFTpPfcUVC/GSGoFxbxXX05EQRAZCKkLK1QTBFkCyU8RRNcj1HAg64t7x1Qq8nUzm9zRSaQoa"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (65, 'dfd10c42-19f6-4714-a1f7-bdf42726dd49', 1798792292.131027, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"10b57f3d80f6bd2a5155a52a28fa7eef"},"request_sha256":"9f330e2d20cb74a0f82e04177341ef7239d81634f2b703e41261ab8251738985"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (66, 'dfd10c42-19f6-4714-a1f7-bdf42726dd49', 1798792292.1344643, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"d073a84cd9eab53e6814ee392f7f0e20132ba84b5eeefaa5567620f6a59fe32c","stored":{"2":"d3fcf6bf7e33047851d327d78df77e2d"},"private":"4csCIga3KAwi+H+6BW7TiUm1BJHGbyiqtJTC2LZl8qPaSgZLnXDJMoiBlluEI/avPbupT389INTviyx7pdMkllNajcZbMxaH"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (67, 'd1cf77bf-1247-489e-b1cb-75ca256b763b', 1798792292.139461, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"99c0f98ec942b1214db0990810e66e49"},"request_sha256":"14d0f072cabc0e719df1679cd7c86b257901b168ee8058b978a68ad2cfd08373"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (68, 'd1cf77bf-1247-489e-b1cb-75ca256b763b', 1798792292.145638, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"48c61550ef8a19c574dcc3ea32bc87cad63ccb7b9e3c8063137cb6a64da15f0d","stored":{"2":"d38a3a89478d47d83815af90d8ef9b57"},"private":"4csCIieWSIp4SQ0ShxNVa7QXVcdck5woPljuXi5O/lhTCGiUB/KHPwWSKpWa3EyeT7dH9sRJjTkZcaTzL8qiZQm91PWfrgeY"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (69, 'd38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 1798792292.15254, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"939c5fec2b24f4ce3ad94c0e21f3d8f3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (70, 'd38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 1798792292.1565661, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"be032a4e626b33aa031eda6682e632fcd7ebb9b01f8b087f51c17bb80ccb22ea","stored":{"2":"31a19b0862dfd6c87185a03c5dfc44cf"},"private":"4csCIoYaqk4BE1H9/kA3fYyufVK9PcdnjyDxho5BhRrzfYyadM20j9Koos6H1LvpH3FqGgsXdX81ZaUhgYDQK0RLuSWicbaf"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (71, 'b30063e5-9d0b-4397-8557-0e9c033c7dee', 1798792292.161866, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"f19b6a70f9fccdf4b9c4eb888c866210"},"request_sha256":"0cd696087bad5c05674b89b9dda968ff4e4b94770ad2b65aa2ffe99f870fc8d8"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (72, 'b30063e5-9d0b-4397-8557-0e9c033c7dee', 1798792292.1678188, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"76dc35a81294e9c4fdd5a02b27db583810c3f4797005e2fe4b8c32e350b769d3","stored":{"2":"10c78deef03aef635f48e3d911c788b6"},"private":"4csCIuuB/YaQxocWZmlOBUOWf3mgmUq4DE3yXJAUqGUGvqR0UYYhO7NmtVkTjePZgkwxtaHxnoK/0P09OGprKfFOgZI/2h2n"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (73, 'd68e3485-be36-4c92-b4c4-fe63664d4313', 1798792292.176382, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"557b3c0b2804542f6dcf744696b7ed07"},"request_sha256":"8aca4b5dca08ec4d7f7effdf2ffb4e87ea9125c290b15a84f8d43fd1efbfd31b"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (74, 'd68e3485-be36-4c92-b4c4-fe63664d4313', 1798792292.184656, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1b045b480e0933f2de30f746b7bdc4a833d8789b401361145fc5064f5be78614","stored":{"2":"40c04b11d6403606386e53abf37edf24"},"private":"4csCImDwU86FmB4v8MffsY0SEbfvtnhuZmJaLJ+BKXe915gvnI2nBTzeGOfsMNDbCchBPfIOqXMkW16wbj4DEqiCbNbo6PV5"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (75, 'c7baa7f3-8246-4f41-8c0a-6950cf80e329', 1798792292.191151, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5753a6c8c055a3e779ba653013eb00cd"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (76, 'c7baa7f3-8246-4f41-8c0a-6950cf80e329', 1798792292.2014349, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"6c5652479f4ddde64703c3044c25f012f107203d34ef781acb8ab3699feced22","stored":{"2":"7eb6fe79380cd5cd90e403c010e3a3b3"},"private":"4csCIvRrw/MJYU2e8PM4DPYBm9sLPo6PZknuGfX07G4DHthhBsN+hmWZ0WnMdXCN3TOqscn9d5dR7neGQ5GLvuejSQuH8viC"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (77, '6f5249da-987e-4b78-960c-211657d40f7c', 1798792292.207036, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"28ae4f4020b3de6ba71580b02bd7830d"},"request_sha256":"50eb42e5453a717f17e8c8c6ec04a5d8fe5e9e7256b963d842878c4b5b6e076c"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (78, '6f5249da-987e-4b78-960c-211657d40f7c', 1798792292.2105827, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"ccd8cdf39b8defdeb684dc4877a728393f94550c269eee348495bd794010ee97","stored":{"2":"ef6401460c99538d643421f339a64c8c"},"private":"4csCIi5o+kO8Xc7pJ6fjKxCCT12a94Qb7f9Uvjri3FeD1dA8DADjpKmAYxVVqk2hZhKCzEy2tGpev6UjCSwH/SVSrOO58W4M"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (79, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798792292.222463, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"cbc0f0acb1b30f097afaf5d01b8dc7e6"},"request_sha256":"f706ce9acf503a40e91de5de42994fc39ee1218116bb3fb3c30cf60a004824ea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (80, 'fragile', 1798792292.23113, 'onceward', 'circuit', 'open', '{"failures":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (101, '4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 1798792292.358929, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"433a1ad7159c62c69499bc87e3362860"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (81, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798792292.23113, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"0e22005ad7a11de11f11a9e82387c260"},"private":"4csCIvriEy4Cx415vOivvXvAsF344HrQBX/kiPvwWqhn4lWrivrjjytgH3onHiWKfFUheOTcRAheyyomRtmGklzvfahLEwWW"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (82, 'df2a20d5-0cca-4d20-88bb-ac424bcf9387', 1798792292.23113, 'onceward', 'needs_review', 'unknown', '{"private":"4csCIg8t0WINU14hIEtD1s0hc6RmmYmEYP/PJW9SFBZfUr3nOwOR9FyIDvdbqZ0Tol+jiduYl1hmCGp8jHns/1leAD5hGXLnsQd9RwPt6S4x/6esqRDLjSEOoyAEVbD1jItVGoGiyfm2MlfWqKn3Tnja5VqDuCtFTSQ="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (83, '8decb62dbf8ef66aa810e1aed02ebc70', 1798792292.251839, 'caller', 'restricted', 'open', '{"reversible_only":false,"private":"4csCIpmEELo1eEdFoP8NeZ+u7uIdUbEChM8Vu5bPFlghqybD7KpU2TRzeXxOtHTD0kLF2TpxuKzM5PDoxDxhZN+Mkt0zJ6kvce5hWpD1mPmHKWU0JGO9AejfE2zT1zzmp9HWjlejt5B7S0r6Ymsu9YEsn1gkY75FD94+NCtOfBPBXQ=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (84, '8decb62dbf8ef66aa810e1aed02ebc70', 1798792292.251839, 'caller', 'changed', 'planned', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (85, '0f94cb8b-9eb0-4125-808f-f89b511f88d4', 1798792292.266377, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5a3f8a76233af31032e85433d0c8d7cf"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (86, '0f94cb8b-9eb0-4125-808f-f89b511f88d4', 1798792292.269692, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3fa87284bcb97e870c5cb831765c750b99fc01e25313ce2ca07ff5b10e6edabf","stored":{"2":"1c9bca605eb6a33064c0df08c0d0e49e"},"private":"4csCIhxmbFjsWPLRLwUQbFkAm2Vrg+geby1x8JQatmx7hAw+i2mliYFygYIuiRSdzD+mxDSTy8gHB2RDKwnp3tJAmaSB+RN0"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (87, 'acf6f300-8562-49e5-911f-af6401ec78d6', 1798792292.27448, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"7326ee617c0583c5b401986eb8fd56dd"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (88, '410400cf-dbab-4dab-bba5-2dd113e3924a', 1798792292.279392, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"6d51405d25118f545bc866a7dbf0703c"},"request_sha256":"b006c99f2b66495380122dce27a6558534d17290b51e8e880f721506f4dfe27d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (89, '410400cf-dbab-4dab-bba5-2dd113e3924a', 1798792292.282737, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"b60be9a2dd5d556beb64c6e6787480563fd130a542bd45ede1346f2cd22d1fb0","stored":{"2":"a330538c39bfcf97212778f9511d0fa8"},"private":"4csCInt90MPeNywNKkLoGVkZ4xg1+L28LQkgTzavGvSLBRJd02aiOPXRwyl3Lnp9v5lUEWEWh2QXqy6tzrWMdbnc7XSessMY"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (90, '9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 1798792292.287679, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"c6c21050ddefaf6f8786060253cb35b6"},"request_sha256":"180886c6bde0dd04b5536d94b283e72625d7f3697d9d109cfa71d5237c97d1c9"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (91, '9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 1798792292.2912843, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"85e58d8b6dc489530cef4e591fdf1cddf5f9aecd705f164124c45104333420f2","stored":{"2":"7c08649ed6908e748d75c04208314d25"},"private":"4csCIgBt0AjRW/W1MkS8LGk3pT+HSyci9an9/gOWtx4pzGZUQRNqUcc3IsfRaIvJtnW2iIUdJ+x7rPAnRHm6188B2I/wi4l9"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (92, '64541dd0-e970-4b7e-9837-e106cb67074c', 1798792292.29924, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e6d1d9309d50796ff1cfbc49f8f75597","2":"82942ba296bd456e06dc22ed501bd608"},"request_sha256":"53d41557bd5eab17db01c30859d60e0cadf2f7b55bcec124344cca7795bb150a"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (93, '64541dd0-e970-4b7e-9837-e106cb67074c', 1798792292.303175, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3b0fff91183254cb36b0eab398439cfb871ed18f5010f4f907eac579e14e00bb","stored":{"3":"cb84e9c4735f2ec535166cd9917bf57e"},"private":"4csCImsDQFg/3ZeyY+WTgahdzJLQZ2avRNocarkPtqOEQpvznfwgfguWFgaGvEoN0HW3ZXnn9WtMml6CiCqNQjsBVbqgfYRB"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (94, 'a7c692bc-5ef2-484a-bd1d-68c7175d40af', 1798792292.310134, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"318d89c265627c464703d090d2325aa3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (95, 'a7c692bc-5ef2-484a-bd1d-68c7175d40af', 1798792292.3202865, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f04eb6520f404399df300efadcf9090ddc56cf7f631a202a0d665da6028b045c","stored":{"2":"721fd30b8f7c2283068ffde7588c506e"},"private":"4csCIm5unaio6JXhyFN4s8m5Zy5Y0GrGHFwII0FrvaJWwi0qfQ+dXfsiDJ6aqiFZrySVIbp3pKvco23XTQ3Bb3ciy3DXpDwk"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (96, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798792292.327763, 'caller', 'delegated', 'open', '{"parent":"children"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (97, '97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 1798792292.327763, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"d2b24bb887774a940963b91134d6a0d4"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (98, '97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 1798792292.3345, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f2d3f88282314cebda08ba7af7c239eae510a0f0e74ecfe74232d2191212ce2a","stored":{"2":"066b1c53dfc65a17884a859e74057972"},"private":"4csCIpZd83CEjjxm3TuoB2AyQd+3Yn3c4ItlU5MDB9n6JPhXrWUBR3dxs8RUgjtcwxzPpujr3nm+npeUOitz13XmE/Sky9u3"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (99, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798792292.340928, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (100, '3128b76d42a2a4ee910c7eb883e5cdc3', 1798792292.340928, 'onceward', 'changed', 'committed', '{"was":"committing","private":"4csCIn5DRnK95Sf/IVu++ZaIOw2KmnUCdiuNS5fHXooS/e6ICT4Su8kBox6cG+hdpt/CdOM7q59Xwmcq8p98ajEJc9qSaQbzSglJ6qXjdMxu"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (118, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798792292.472014, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (119, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798792292.479688, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"f36fd85086016cf53481a3b1e9f53d42c68a22c691d90f4edf8b4f75a0d15585","stored":{"2":"115c36346d3f2d2d78e2c383281be86e"},"private":"4csCIl8aQrYYeoOF3H7pKhZ5Fb2b1FMAocJ3BZA0nt7be/pclh9YwHye5MYxaupE33sDNPo0IGSiHEj0MEhwdP0L2ju3YEsD"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (120, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798792292.485934, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (121, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798792292.489897, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1159e1ee5e9212b8155f1b6f2d63481c872aac5440c586cd6a4d910a2690ff7c","stored":{"2":"568b7d34825d07bf4d653a6842d1ad35"},"private":"4csCIqaqKdHgPYI65Z2W/R3L7btkDgSauA9MnSQFXJbwTeBQpPRqW8HaVP98dmj95VCzLiAa3lEalYXkFaRHnFwggRESXKmq"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (122, 'df799a5de6a022ff40a1f000c94becbd', 1798792292.493254, 'onceward', 'changed', 'committed', '{"was":"committing"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (123, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798792292.504775, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"69958b47e160a4e15f3b8702d3cc6f06"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (124, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798792292.5086975, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"9e0ffd257fe14b6c5b842bd9e36fb1e8a4b8f576339c28238b95ce03b2a65d12","stored":{"2":"d958f5fedf43dd03c6a6a518c3dac462"},"private":"4csCImt3z++z56Py4GR9PEsjXN5F1TP9C/cQoSgIuGAHk+OIo8VqTISLo10+C9y+VXeu9Vql1hOLqKcysVq5xD4rwInCPW7K"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (184, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798792295.836671, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (102, '4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 1798792292.3631806, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"66688c2e696ea5a52562072f16dda4430105a585c608f6707a312287fc2bddec","stored":{"2":"c253f362fbb12635f0b736595869f70b"},"private":"4csCItig+eGH/oVudXxArjX6omrtAAijLVrydkYABiFFz4Bo7CLHH+ojZlyqn3w6iCg9er5wdPGLY/zksUMtbXMF9zuDceX3"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (103, 'b59c3901ba658a5b07552ab162237e83', 1798792292.368612, 'caller', 'restricted', 'open', '{"reversible_only":true,"private":"4csCIrA4DHSfhyK16kIqnO/zD8cMrD/KyVZQsD943UXtXH9XuOJRm38A6JUtNL0uYwN8AOVLxdlVOam4bA9VeYmfPjhdKTnpitGtG5fm+nBomog+skvaqddtnr/hOlip2zeNw3D/ePoWqA=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (104, '11fff428-8f4f-4570-b944-c04a034131f4', 1798792292.376205, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"e72a046df98589e7d6a1bc6e2526d8c1"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (105, '11fff428-8f4f-4570-b944-c04a034131f4', 1798792292.3820717, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"e14e63c60d6ed20d8aba55c02309bdf812bd682555d257f6a7d1e5ece9b8f68c","stored":{"2":"a7ae8ba698df0d18999342b9f80a4241"},"private":"4csCIg/EOPOKEYVVlp6I/mtq0ZxFXXr3YRqbNn3zCpIk1bBVcWop8SEIPYKT1fu4D4Pj41p7eCWf0FeqjRISKmaQUAjzjt/v"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (106, '9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 1798792292.392909, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"fca0a80be67ed26519610a8be6f8f324"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (107, '9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 1798792292.3972108, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"edbd794a709b1ac1e991c67088f0db3f2b8cdb898437e50b8797ac5f40254ece","stored":{"2":"a2834edf3077f554963da19fb17bc6ed"},"private":"4csCIiCbGLa6Luy3qWxRSzOsvnCStfjVf36ArPU4XjdMDJFjw9rRXhKQvFCdrgb7IMtgBt3VWn9XT9hZbZ2komrWQuxw/X6x"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (108, '3c58fe9ef34c4ef1d1674f6699398bdd', 1798792292.405559, 'caller', 'paused', 'open', '{}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (109, 'eb671347-2bfd-4c52-94e1-d40260a4c512', 1798792292.414498, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"fadc5937a88ee0c2e2f467e8e51b18b2"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (110, 'eb671347-2bfd-4c52-94e1-d40260a4c512', 1798792292.4182744, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"96549a72cf043456468064e32f3082e3114f43a1d3afbf62077e85a5dcf0cbae","stored":{"2":"d98121527933a72fbf0c40af0b4ddebb"},"private":"4csCItjxblrR5Lx3ExKaioFb7M2tgc+75ZMY1CFGmmvzW6fFSkpvgobmgL71g9eVwh3LcqLLwFPRS0yyDFwL0ejSJwh4njBR"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (111, '02f921c714d752bf7582c0f261f0e39a', 1798792292.423879, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (112, '02f921c714d752bf7582c0f261f0e39a', 1798792292.423879, 'caller', 'approval_requested', 'committing', '{}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (113, '444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 1798792292.438077, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"8d3f0784503b56bd684f93caaa27269e"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (114, '444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 1798792292.4421144, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"58114d4b32003e95659539f68e4790a57f5f73a3f4c9845b6988c84e10e2bdc3","stored":{"2":"167d5f1a211871f619223e84aa8dcb44"},"private":"4csCIhk2wK27k9oOMT91Qiz9XS6ISSvqxDvmK9zKsVaKlFKvOsSUlFJKY2aiQz2GaEpenVtHLGfpp7i04BOL8T4/4r7P+vHv"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (115, 'ad8b5569-464f-43d4-b69f-049f5d6551c3', 1798792292.447998, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ed29f0a53ec62c2713b27d57a66492a5"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (116, 'df799a5de6a022ff40a1f000c94becbd', 1798792292.463978, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (117, '255d9e96-1423-48e7-beae-8ad43d897f13', 1798792292.463978, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"32172e2c34a4bf8d98d80d6e643012e1"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (127, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798792292.525073, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (128, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798792292.533245, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"fa0cb3c20099a5209bd802b185578f0059900603b0112fbda7575be56a99fbc5","stored":{"2":"c63ac0e6d250c156ebbb1fd930e14e8f"},"private":"4csCIuqTqBYaajnGjbFWNNrNg0q1wGePctwGhZrd8bwjGBTOgajMyGr9vUtl5T7b6vMRD99QUy40RcKCKxPs8ArVATxrHK1R"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (129, 'b862e171-52e3-4ad8-8e9a-71159fda072b', 1798792292.533245, 'onceward', 'changed', 'undone', '{"was":"succeeded","private":"4csCIlibmTWOHOmYlD7pF5spMjweklkAscbfACVfKXcyHMixlfDornHTNOyWjDrg1hSUYNb26QD1sI275+leK9P7ev3S+exbYjV1xLZxDUSC5AFwlwfiNuQtjYqPojqVCnpjqebF"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (130, '9f23994b2e8f52215f646cd427004b06', 1798792292.53646, 'onceward', 'changed', 'compensated', '{"was":"compensating","private":"4csCIktdIf2Vr9plo2L0KN/IK5wjnpV6VC4fjhFl3NpQgVFAcN8vAqBfbOCpjo2q6UUn7q/IEF8tSEoHjQ=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (131, '4a70337e-05c8-4586-934b-00b75437b12d', 1798792292.544413, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"b01130011ffa8aa1a8e76c12e1b6c8d0"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (132, '4a70337e-05c8-4586-934b-00b75437b12d', 1798792292.5482502, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"2c0f61f17ce216e68124c09960d07e75e7996e96afca38746ee349a20b96b1f4","stored":{"2":"37cd4632af2654fbcad7c5ed2dfa98c2"},"private":"4csCIkyumrHA4lWkj7397rQjFknvGER01oRt9fc3MBFxslXuUG2fM9dqS4Q1IwTT5iqENuofMhFqXcxCYdS7ZbXvG55nLCX8"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (133, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798792292.553966, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"e31e7957bd503e11556da3595516871b"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (134, '6a1d269ad1e01ff13e05a66a79e2a8b0', 1798792292.560891, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (135, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798792292.560891, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ba71ab4999ac82f56a4899c620279dca"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (137, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798792292.57835, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"d31b4fec8dc09bc0f18f664280ceea0595b97d5a4ab1f4d5955ceae205e47a63","stored":{"2":"db7ffdd1cd1b59dfa1c47091e783cc3d"},"private":"4csCIr3J8d8WnL/CL9ARMxAomu10gcwVn0d6mqzp0Hl1qgLCq/sLtxjR97Yz0LlxYfV4VwvrpSKYjGyzDjhybW3L0y+Z9iLN"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (138, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798792292.587195, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (139, 'b9799abb-177f-4706-a56d-8cb081bdfd09', 1798792292.593452, 'onceward', 'changed', 'failed', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"a218db5314644c937fc02b41f1af831f"},"private":"4csCIuc3gHFKMK4eKGjNwjy9/xo17syk6wiU+mdItHVKxAxzIglqCOUlVQDEzUhXwOE16G6J8NXV/h05BYlLwNPByZxkovDo"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (140, '6a1d269ad1e01ff13e05a66a79e2a8b0', 1798792292.598414, 'onceward', 'changed', 'failed', '{"was":"committing","private":"4csCIh5jR/EPO592OKHMl/C1tEF37DKFIiAVZzZgdsLNIe0VZ3lg68Ps98j+8ETkJQMQ3F+7Vx8GbVhTmLbF5x1mdO0JozTyVMBg5bxYrmCO7nnrxNSI707Ij4/NmyrJ3WmWHXArt2ez0xFsNXvnie+S1tpjgIgru9SI9wb8Th2NV0Yi67m4fTBUX4VtIpOct1IyTYiFLMhNxqF00fK3xlr+JzDLF1bsc35O9o0="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (125, '9f23994b2e8f52215f646cd427004b06', 1798792292.517782, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCIshs0r20OoXzpNJktBa/zUQF1f30ZiZ591FKpZLx/Mj2aZ70yFJWAPU908UZySq4tIGH6+dCqv7zKw=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (126, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', 1798792292.517782, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"a4938c68d5b869c1fff9c10d1478b121"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (136, '8a9dcf68-982a-479e-a357-8873f8ba7db3', 1798792292.56516, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (142, '5598ad89-4a3b-4d21-bfdc-56367fc427df', 1798792292.60592, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (143, '5598ad89-4a3b-4d21-bfdc-56367fc427df', 1798792292.629037, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3811911df82ba105e6756d64f24df62b301d42cf483f5cb53d450b9bed2a1ff5","stored":{"2":"1195994ca1d6b9d168ad8eb1b836fbfc"},"private":"4csCItZ5jaROO20+iiOitQrhx22kJSS14qPHMw7VQi8O77R2j7zxVPTPw99Sdda2+D8EhArLAWy2Z2l7Xxc+7zMdNtPmn/Nw"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (144, '58a6ad01-3692-4b09-8264-75b11adbd3bc', 1798792292.635296, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"86b129ba19c4c3f0b0618692aedc7a7e"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (145, '58a6ad01-3692-4b09-8264-75b11adbd3bc', 1798792292.6425548, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"81eee015e0fd4ac2f012bd4f670ec6fd60cae7c904373f681c09eb0933b0a8f3","stored":{"2":"7c161f27f46e578b39b2afa486b62e50"},"private":"4csCIkqDIUG0FILzuvHU4m+sb8oLhErgL5gD/eDok19Afmj1rQJa91F1bJvVJ1Atc2UNyMddRO5+0oXZrEDjsYVKvcdq7ElH"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (146, '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1798792292.650321, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCInXqr0D4buGtFhlZkJqU6jiwCbHb25ljTCzYURKM9H9Luoc244dH1HJsPlhWS3eVmkNnNT5a/mi4wA=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (147, '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1798792292.650321, 'onceward', 'changed', 'failed', '{"was":"compensating","private":"4csCIk8+kt8BI3d8Yh9ToCFoJPqIDgAY12V495wyERulPO7Q42CYE/dlFAephvPXtK/x/DTzzbnZyuuHt8EjQUNo1fz1kA9+KNvnnADGZmlr6dM0WygYy1du9pNTfag5EJnPxeCAQLptnZ+bgfgo4E12/GbCKQ7UKAST3Lw9ibQ840NQZdLMUM4ErHsS"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (148, '3bf0f43a-608b-4be2-aec6-90c5c9a64392', 1798792292.650321, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"513e1295fef4671b8d2956a23ab94101"},"request_sha256":"353f4c892620becc4bf3c8acd2b9e2f940cea35319bc67c06f1469cb064c4b2a"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (149, '3bf0f43a-608b-4be2-aec6-90c5c9a64392', 1798792292.658892, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (150, '3bf0f43a-608b-4be2-aec6-90c5c9a64392', 1798792292.666647, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"afd726626eefef5b15fd611a487db83f9b54db64ef6bca4b547c2edc5f46060f","stored":{"2":"1daa3e573f4f13fa4005b0045993faa5"},"private":"4csCIgWNFfpnrAoWoeVeFQjA11pp/0whFSH2aCo9K/tmIfos9B6WJFCvGo5T7ZmYMPjkVg9+k/nIJ/QncOH/nqgcEAo9l2Gh"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (141, '5598ad89-4a3b-4d21-bfdc-56367fc427df', 1798792292.598414, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"1744d4410176b1ade6b504f714aa040d"},"request_sha256":"99f3fda8b98fdd4835292a3ec52e13d121561dfab7ee63b4510d18d7528d57aa"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (151, '894b59df-b332-480c-9b1c-660890eaa4d5', 1798792292.674814, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4b7e2a7ccc2e4a46825cfd647579c1bb"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (152, '894b59df-b332-480c-9b1c-660890eaa4d5', 1798792292.679128, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"dd598715f89ad68614b1c9b89b25cdd559fa1856428624501f3d92f34cf69a63","stored":{"2":"781da63ebdf63c3f12507736636b371b"},"private":"4csCIlXITTMAkRFZ6caNDj/lw0XDZalsLZW8siYJz5b0kt0zBk0ukew/qQ0YAFq6Z5PN9mOhQGwbO13jsBAkSqaRfW79cpj7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (153, '33553d15-390c-4205-b625-0c1cabf5a915', 1798792295.460193, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"8bf5fd0e0b1ea38ca843b69334d4f86e"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (154, '85b37e1b-8a6a-4dfc-8d54-156353bd9e12', 1798792295.475771, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4102b72591601c8d4cca3d06bc5832c7"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (155, '33633a93-dd6f-472b-b958-6b6cac0c098b', 1798792295.475771, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"ee7c54923f62a2169ac230745feb031c"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (156, 'd14bf289-4af3-4f5e-8639-43d30ba6d9fc', 1798792295.475771, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"317648542b15c873da30866149f5914a"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (157, '59da4a96-51e0-4a0b-950e-3e525f4e945f', 1798792295.475771, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"0ba67486a0ed19e4f1a0028f5a37f914"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (158, '33633a93-dd6f-472b-b958-6b6cac0c098b', 1798792295.4874, 'onceward', 'changed', 'unknown', '{"was":"in_flight","attempt":1,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","stored":{"2":"0e22005ad7a11de11f11a9e82387c260"},"private":"4csCIkgnzKU3f50KglcjhuqVK+UgMILyAlFYe7TSWCNaINYvmEBE4zmfV0Rw7a5eN4TvDkqkBoHRAhJdU49K1hao7HMBhs/R"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (159, '976fca7d-1994-403e-8ec2-d11f5dd3152a', 1798792295.505044, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"929717329ca85c6f72fe80f6f94208ec"},"request_sha256":"f706ce9acf503a40e91de5de42994fc39ee1218116bb3fb3c30cf60a004824ea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (160, '9a835b32-6f88-4ccf-a8a5-22653088a039', 1798792295.522212, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"01344177a51c63d25ebdf134fe1d831c"},"request_sha256":"0b24cfd01b14443b9f2e8b08ce8aeea85bb0b778044a0ec86930407dfaf56a10"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (161, '976fca7d-1994-403e-8ec2-d11f5dd3152a', 1798792295.522212, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (162, '77de7836-7716-45f9-a808-963e2aedf7b9', 1798792295.534892, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"3262fe628acc70c3e60eb958522e3dd3"},"request_sha256":"6b33d57e01e67b0c8f138b1e5f997e031e0a492beb1eb9bdf16f997c9eacda9d"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (163, 'bb34cf0d-ac86-486b-861d-23b5ff53d454', 1798792295.542893, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"18cac2752cf8b7e61a058fdc39a7ebca"},"request_sha256":"a13faec1b4253dc500da5a9467fda21f5bde9b089d40f6bd79400cf9b5d9dc62"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (164, 'bb34cf0d-ac86-486b-861d-23b5ff53d454', 1798792295.5483499, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"71bf8e118053a9ca882f25c1e261f6b0e12239365fd1bcacae038481620a1ce0","stored":{"2":"ed184e792ba246a16b5d095b6f015d2d"},"private":"4csCImCwLHl+wzrOQad2geMHFs2C6vcWIvKmwWtdOAVsZUcQIxrkYlwcYAE2M48r0AyQDGsKh4KHRB2A0zTJXKWgHV73iO4n"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (165, 'ec289180-da5e-4bb7-a413-d12ea5ca9228', 1798792295.55476, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"4ea0893df1954c39e18be32904e5e16f"},"request_sha256":"b58be7d69d00a97d9d703d37e3e8cc079316aa5812543a9d1d3653d93b900628"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (166, 'ec289180-da5e-4bb7-a413-d12ea5ca9228', 1798792295.56206, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3d4bd51efc0b7a5764a7631a02ef1c266df9b12c2b758e28a7f5255fec691d99","stored":{"2":"376965ffd538fd1ab6c865a4e074dd9b"},"private":"4csCIrToYt1FAga6Wi1+qgczoWi4aCsijTB4NlTtbDZkVHM0EYenz62LPXXNqPgYjVTnzSx/1KAsxMWsa0I/u9KadhkYQu8t"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (167, '3869d8c4-e1c5-4fe9-9bac-36e553eddceb', 1798792295.569392, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"ba29fd3abbe7cb6e362f4dd305036e0d"},"request_sha256":"b6a3672a07c20788a9ab387c0909d44681bb437535c16ac1fb2b9099b5723aea"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (168, '1bea9fbe6f6a503a19d78c2098ca0cbd', 1798792295.591175, 'caller', 'changed', 'committing', '{"was":"open"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (169, '5d457a66-61ca-4b86-af26-5753436880d3', 1798792295.591175, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"533fc3748e3ad415879db2dcd16fae51"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (170, '5d457a66-61ca-4b86-af26-5753436880d3', 1798792295.599414, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (171, '66331e06-19fa-495b-b878-f1731b19cbbe', 1798792295.63018, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"274353467f398ecd6ee34e1da76b2508"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (172, '5d457a66-61ca-4b86-af26-5753436880d3', 1798792295.644139, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"94729cf8d31fcaec75a257b1c0217c6fe00cd1538a1e9d504b0973c7503b660c","stored":{"2":"8150244c17618dbf589888a808e258fe"},"private":"4csCIoWvvIuKTTFo9u0zhlNfSj7j4ZNRNMq945rTWWlssCgWB083AgPg8YIUOr8OEYoulR3FBVADhWQQAsKAKekONFvS0kH2"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (173, '66331e06-19fa-495b-b878-f1731b19cbbe', 1798792295.6466806, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"169235c442f833f94f4de1772dfb6060dd8e8fa661537d0720e824c5dd6ed116","stored":{"2":"58eb4f5a97cd671d1b0b0b0aace8de96"},"private":"4csCIpFjpW1vjYgZzd7F9yo4A6CPIBwCKz0DWpj6bjTyLpQgd1LfGOtRtgsiLAnXvj0EGERaYLV8aVPr11hoOAhTzUZrHiin"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (174, 'd2cba2b1-3934-4d41-b22f-879ef13873ea', 1798792295.658615, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"24f2dd1a22067265f7fc744d0577d632"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (175, 'f3a36125-5e5b-4281-b0ea-7cfa0154004e', 1798792295.715948, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"a40cc386be69331affb50149f9b8cca5"},"request_sha256":"614ce6774cda9633eb46ab5f3cc5b5fce84c847cf88fa5d6f6bc910025cd9c1e"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (176, 'd2cba2b1-3934-4d41-b22f-879ef13873ea', 1798792295.726123, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (177, 'f3a36125-5e5b-4281-b0ea-7cfa0154004e', 1798792295.7434566, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"214995597863c4d75b10769ef8cdc602918175c94e7c08baa0621ea31936ab9f","stored":{"2":"5c10e70f6a332d95366a2f1bd4e8ab8b"},"private":"4csCIvVdG/PlknY50nGfYJ6LRvoaIRvDfXD9u9DQcoEraUuvvg98TPOPK/WP0DenLEkBgMBcP8i0ygIm0VfgkBEqCTOiEfg4"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (178, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798792295.778167, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"5395f7be16a18d5824bd0fd846e3f6ad"},"request_sha256":"67ebeeb2d50144b12c4d60d0a4766c0bfa538d72095be5ab52f9a19ecbbe11f3"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (179, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798792295.789326, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"1d40b8c028b9b23d6a861486c7483eccd5599ed3303f5b0f553c30f68066e01d","stored":{"2":"ce1aa61f9336eed98a5d7635793a7625"},"private":"4csCIjs8vNW0gZDXcnTSXzR4uu0BQKE8YQVSFK3rVbD/f5Txe8dOGObrIp33xDnP22Hu1aO3P+qwuLbZyZP8OcGRShWC4pKL"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (180, '8133b45729cdbb2cfe6ca7d0b048d6e9', 1798792295.808215, 'caller', 'changed', 'compensating', '{"was":"open","private":"4csCIqnrUI6lR56BMPJwQetjdhQdlwFW5DEW6H5ychl0rysggb8+3VPLhkzqrYKltqf0jHis9ewfg1RrzQ=="}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (181, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798792295.808215, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"c266bc6ad23f91dd3aa2ba52313369ec"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (182, '1367ddd5-2674-4b80-8992-1218c07b3044', 1798792295.808215, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"2580af8d1d8ad6d2c9fd17097c13181f"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (183, 'ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', 1798792295.808215, 'onceward', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"c5acbb4cbc06875d8dbc382d9fe3c4fb"},"request_sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (186, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 1798792295.957476, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"aa346bab6337c667fc3384731012f1721a1c537a13b4d6e543411949c8415fd8","stored":{"2":"c87b28e46aa03f0224fa83a4b18bdb63"},"private":"4csCIvKRvR6E5Acl8tvW1pzHn7diX3pgHLLZrGqW87Z4q/ZIRqCKHS6HXo3HxO8n2c9TVM4sZCHvjEIWxXmj7U/nitWsKAuN"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (187, '2224f71d-afca-4e05-aeaf-cf7d7a47d543', 1798792295.957476, 'onceward', 'changed', 'undone', '{"was":"succeeded","private":"4csCIoopIPx2mcz+b4wSCilL4PeFx/MIpkrD4ojJnCZHUkjQ8PyXs8Kg8pqRPOF2PvZc6yIWDHeohzSr17rIsduJzi8Z4kCDUPuhjflrRcoXoBImT2C6rZ9jA2hBfbPLN26bUkuR"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (188, '8666a8de0d048625eaf65ac5c67bf877', 1798792295.957476, 'caller', 'changed', 'open', '{"was":"planned"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (189, '1367ddd5-2674-4b80-8992-1218c07b3044', 1798792296.057925, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (190, '75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 1798792296.096098, 'caller', 'changed', 'in_flight', '{"was":"not_executed","attempt":1,"stored":{"1":"41dea9965d01ba9f4edbbc1ffae17227"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (191, 'e56d7ece-34c5-4afa-89b8-9a4793fc080d', 1798792296.13177, 'caller', 'changed', 'queued', '{"was":"not_executed","stored":{"1":"1ea624b5cf487e5ba94268542eeb9bb3"},"request_sha256":"096ec503917deafa235df495bac634051ab1d29a7adaa95a243e4965a17104a7"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (192, '75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 1798792296.160026, 'onceward', 'changed', 'succeeded', '{"was":"in_flight","attempt":1,"response_sha256":"3c3a00e9f5644dd8ace0d0ab1c69cfcbc3e9e4ed13e0b3f4dfc6229ae417e75d","stored":{"2":"1367836baee48b1da6dbab1bd3ea79ac"},"private":"4csCIuF/X8ULKSLnxPRbXnUpTVP0CbE4cI4ugQaJIZfnDnfT8tvENcLMHs0sXdvFHqauEvJggKsj5vhPBtzxv5+6sALhfDQJ"}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (193, 'e56d7ece-34c5-4afa-89b8-9a4793fc080d', 1798792296.160026, 'onceward', 'changed', 'in_flight', '{"was":"queued","attempt":1}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (194, 'ledger', 1798792300.958136, 'command:operator', 'held', 'held', '{"restored":false}');
INSERT INTO public.onceward_events OVERRIDING SYSTEM VALUE VALUES (195, 'ledger', 1798792301.593187, 'command:operator', 'released', 'running', '{}');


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

INSERT INTO public.onceward_names VALUES ('settings', 'shop', 0, '{"url": "http://127.0.0.1:38261", "origin": "http://127.0.0.1:38261", "mount": "/shop", "headers": ["authorization"], "settings": {"was_at": ["http://127.0.0.1:38261"], "defaults": {"timeout": "600s", "redact": ["address"]}}, "routes": {"release": {"safe_to_resend": true}, "capture": {"safe_to_resend": true}, "mail": {"safe_to_resend": true}, "invoice": {"key": {"intent": ["item"], "ignore": ["note"], "normalize": {"amount": "number"}, "headers": ["x-account"], "scope": "global"}}, "switch": {"key": {"consecutive": true}}}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'own', 0, '{"url": "http://127.0.0.1:38261", "origin": "http://127.0.0.1:38261", "mount": "/own", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38261"]}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'fragile', 0, '{"url": "http://127.0.0.1:38261", "origin": "http://127.0.0.1:38261", "mount": "/fragile", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38261"]}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('settings', 'tools', 0, '{"url": "http://127.0.0.1:38261/mcp", "origin": "http://127.0.0.1:38261", "mount": "/tools", "headers": [], "settings": {"was_at": ["http://127.0.0.1:38261"], "protocol": "mcp"}, "routes": {}, "conditional_routes": []}', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'shop', 1, 'http://127.0.0.1:38261', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'own', 1, 'http://127.0.0.1:38261', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'fragile', 1, 'http://127.0.0.1:38261', false);
INSERT INTO public.onceward_names VALUES ('upstream', 'tools', 1, 'http://127.0.0.1:38261', false);
INSERT INTO public.onceward_names VALUES ('caller', 'agent', 1, NULL, false);
INSERT INTO public.onceward_names VALUES ('caller', '', 1, NULL, false);


--
-- Data for Name: onceward_operations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_operations VALUES ('4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 3, 'succeeded', false, 1798792283.603659, 1798792283.6548781, '', 'a71e814b71d13738ee3f2048323788dd', 1, 'shop', NULL, '8b4e2cc694faa23ea9b7f80823db6233050045b53b7706da8b28978b79975148', '5ebad4389412a34ca8a4fd7fcd361eda', '79c54a05df70452fb4162b4203a8b6b3', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0","version":3,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792283.603659,"changed_at":1798792283.6548781,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"a71e814b71d13738ee3f2048323788dd","workflow":"expired-bodies","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"/expired-bodies/orders","key":"8b4e2cc694faa23ea9b7f80823db6233050045b53b7706da8b28978b79975148","fingerprint":"5ebad4389412a34ca8a4fd7fcd361eda","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"79c54a05df70452fb4162b4203a8b6b3","held_intent":"79c54a05df70452fb4162b4203a8b6b3","target":"cff1e62209cf16c0dabe35282baa08f9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0/1","request_bytes":15,"response_bytes":57,"response_payload":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0/2","response_status":200,"response_sha256":"96009c7f13cd0acac6f43c339cfc55619dcda0df4213c5cea89b0c2cbebb84ae","expired_payloads":2,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792283.603659,"last_heard":1,"quiet_from":1798792280.122147}');
INSERT INTO public.onceward_operations VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3', 2, 'succeeded', false, 1798792287.041879, 1798792287.081416, '', '808754c84630417d2d3d1f13048e52f1', 1, 'shop', 'stock', 'dff0880ad0812b1108db5e53e26097521e87711898a54f2058190bbddde13ac1', '1c51b80b50c0302ca10c30e728751bb7', '1a7033b3187629b1f17422e01e38e2d0', NULL, NULL, NULL, NULL, NULL, 1798792287.081416, '{"id":"f3ad0294-176c-47e4-b31e-f5f8328deef3","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.041879,"changed_at":1798792287.081416,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"/in-the-clear/stock","key":"dff0880ad0812b1108db5e53e26097521e87711898a54f2058190bbddde13ac1","fingerprint":"1c51b80b50c0302ca10c30e728751bb7","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"1a7033b3187629b1f17422e01e38e2d0","held_intent":"1a7033b3187629b1f17422e01e38e2d0","target":"a5cc5dd63420170fca29f95bd31063a2","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f3ad0294-176c-47e4-b31e-f5f8328deef3/1","request_bytes":15,"response_bytes":57,"response_payload":"f3ad0294-176c-47e4-b31e-f5f8328deef3/2","response_status":200,"response_sha256":"020dbfcf628e1eb85d51af7e3e399fdbbb9b7fa4039111c6a2f79e1f0321f4bb","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792287.041879,"last_heard":1,"quiet_from":1798792280.0830188,"retained_from":1798792287.081416}');
INSERT INTO public.onceward_operations VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce', 2, 'succeeded', false, 1798792287.092522, 1798792287.1018937, '', '808754c84630417d2d3d1f13048e52f1', 2, 'shop', NULL, 'bcc33f0be581ca37258fe615ec93ac70f22911ce1e25ff83be249c015d4209fb', 'acb81f5662f710ecceddbdb1b24eeae0', 'e2184356215e5ac1570c11de63d27ce5', NULL, NULL, NULL, NULL, NULL, 1798792287.1018937, '{"id":"fb3280c6-c161-49ae-81ee-962aaa6653ce","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.092522,"changed_at":1798792287.1018937,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"desk","position":2,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"bcc33f0be581ca37258fe615ec93ac70f22911ce1e25ff83be249c015d4209fb","fingerprint":"acb81f5662f710ecceddbdb1b24eeae0","arguments":"a10ffdb12deadace693606c9daeedc06","intent":"e2184356215e5ac1570c11de63d27ce5","held_intent":"e2184356215e5ac1570c11de63d27ce5","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"fb3280c6-c161-49ae-81ee-962aaa6653ce/1","request_bytes":80,"response_bytes":57,"response_payload":"fb3280c6-c161-49ae-81ee-962aaa6653ce/2","response_status":200,"response_sha256":"1f209dc74b7206d7f997eb673c85308be7d35b4151d48efe4c97e2604cede358","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792287.092522,"last_heard":1,"quiet_from":1798792280.1034966,"retained_from":1798792287.1018937}');
INSERT INTO public.onceward_operations VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 2, 'succeeded', false, 1798792287.10937, 1798792287.1195133, '', '808754c84630417d2d3d1f13048e52f1', 3, 'shop', NULL, '3899bcff3f2506241897cc577252b0428c84697bd4e0e92b22d25b499af0c235', 'a4665b9ee0e31c9c2408b8cf9aec2d16', 'bcc45d2b6de14027aed6e12e8b2f0045', NULL, NULL, NULL, NULL, NULL, 1798792287.1195133, '{"id":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.10937,"changed_at":1798792287.1195133,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"chair","position":3,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"3899bcff3f2506241897cc577252b0428c84697bd4e0e92b22d25b499af0c235","fingerprint":"a4665b9ee0e31c9c2408b8cf9aec2d16","arguments":"31a48ec89ca07055ba624936a00736b3","intent":"bcc45d2b6de14027aed6e12e8b2f0045","held_intent":"bcc45d2b6de14027aed6e12e8b2f0045","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/1","request_bytes":26,"response_bytes":59,"response_payload":"7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed/2","response_status":200,"response_sha256":"04ee1a1d79e9fb2f8f1b05250795ed94d97c5b45136a04592e32d1c8fd6889b6","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792287.10937,"last_heard":1,"quiet_from":1798792280.1211162,"retained_from":1798792287.1195133}');
INSERT INTO public.onceward_operations VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97', 2, 'succeeded', false, 1798792287.129706, 1798792287.140401, '', '808754c84630417d2d3d1f13048e52f1', 4, 'shop', NULL, 'b47c163a985f237104d3987cf73fe76fd049666abaf105e9fe4719299d260cef', '94b41bb3dac42538883f06f84128ec37', '41504e842607e6069bc2f5e07130a0de', NULL, NULL, NULL, NULL, NULL, 1798792287.140401, '{"id":"f21bb3f8-abea-42cb-91c4-5027c15a8f97","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.129706,"changed_at":1798792287.140401,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"shelf","position":4,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"b47c163a985f237104d3987cf73fe76fd049666abaf105e9fe4719299d260cef","fingerprint":"94b41bb3dac42538883f06f84128ec37","arguments":"d693e27d0b8a7cec23d96523f2545c5d","intent":"41504e842607e6069bc2f5e07130a0de","held_intent":"41504e842607e6069bc2f5e07130a0de","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":4,"payloads":2,"request_payload":"f21bb3f8-abea-42cb-91c4-5027c15a8f97/1","request_bytes":275,"response_bytes":55,"response_payload":"f21bb3f8-abea-42cb-91c4-5027c15a8f97/2","response_status":200,"response_sha256":"4478179cd0030d3a1358c51c083ce9bc9973bdd46dfbe8085189ec14908c1b4d","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792287.129706,"last_heard":1,"quiet_from":1798792280.1420038,"retained_from":1798792287.140401}');
INSERT INTO public.onceward_operations VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52', 2, 'succeeded', false, 1798792287.151048, 1798792287.162333, '', '808754c84630417d2d3d1f13048e52f1', 5, 'shop', NULL, 'c5709ae9e885b0b42651338568c8e29a2609522fc65c344057771f45888b28a8', 'fb991f7d1be058d20067b7eefdd35314', 'b454e8459379b20ce7280486f3a15dae', NULL, NULL, NULL, NULL, NULL, 1798792287.162333, '{"id":"f5e349bc-0333-401b-977c-09c6f6956c52","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.151048,"changed_at":1798792287.162333,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":null,"position":5,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"c5709ae9e885b0b42651338568c8e29a2609522fc65c344057771f45888b28a8","fingerprint":"fb991f7d1be058d20067b7eefdd35314","arguments":"2d247b609aca0db2dc1e5934abd3b011","intent":"b454e8459379b20ce7280486f3a15dae","held_intent":"b454e8459379b20ce7280486f3a15dae","target":"07187dfa0d8067308b2594652ce6431c","secrets_withheld":true,"headers_hash":"","successes_seen":5,"payloads":2,"request_payload":"f5e349bc-0333-401b-977c-09c6f6956c52/1","request_bytes":14,"response_bytes":55,"response_payload":"f5e349bc-0333-401b-977c-09c6f6956c52/2","response_status":200,"response_sha256":"5010edfbdef4e458d26cf9a37753d2e742394fe7f8b55e121b0f77de465b4f6e","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792287.151048,"last_heard":1,"quiet_from":1798792280.163936,"retained_from":1798792287.162333}');
INSERT INTO public.onceward_operations VALUES ('3375d88a-57af-491c-9c19-486160b3f596', 2, 'succeeded', false, 1798792287.17085, 1798792287.1793168, '', '00cab1bb2afdfcf4fd71cdfeb56d84d8', 1, 'shop', NULL, 'e1021cb590190c5843c458070e0a5dfea50393e0030e3a9ec5435f02f7f3276e', 'a8b6b59b9c0ea369fd8656531bda7ed6', 'd4e4cdc6fb15a8d152ab6420488c1461', NULL, NULL, NULL, NULL, NULL, 1798792287.1793168, '{"id":"3375d88a-57af-491c-9c19-486160b3f596","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.17085,"changed_at":1798792287.1793168,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"00cab1bb2afdfcf4fd71cdfeb56d84d8","workflow":null,"step":"vase-1","position":1,"upstream":"shop","route":null,"method":"POST","path":"/in-the-clear/orders","key":"e1021cb590190c5843c458070e0a5dfea50393e0030e3a9ec5435f02f7f3276e","fingerprint":"a8b6b59b9c0ea369fd8656531bda7ed6","arguments":"02213ce89cdbffb1f2a3fd863cb17e3d","intent":"d4e4cdc6fb15a8d152ab6420488c1461","held_intent":"d4e4cdc6fb15a8d152ab6420488c1461","target":"ad9b5d35dfa4e2ef19a20699325c8632","secrets_withheld":true,"headers_hash":"","own_key":"vase-1","own_key_use":"passed_on","payloads":2,"request_payload":"3375d88a-57af-491c-9c19-486160b3f596/1","request_bytes":15,"response_bytes":57,"response_payload":"3375d88a-57af-491c-9c19-486160b3f596/2","response_status":200,"response_sha256":"a66c24de5689f338eed3188fb12ed13680517710709c8d08822da86b0d79ce02","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792287.17085,"last_heard":1,"quiet_from":1798792280.1809196,"retained_from":1798792287.1793168}');
INSERT INTO public.onceward_operations VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15', 2, 'succeeded', false, 1798792287.185422, 1798792287.1913607, '', '808754c84630417d2d3d1f13048e52f1', 6, 'shop', 'keyed', '600fe9fea2a8419092a209483122b4cec1b601ec1ed2f9f1941eb31999b9b718', '1c2704432eb7a8f4e617b6fae5b2d3a2', '7ec87ef20f43f07fa287a6cec2343560', NULL, NULL, NULL, NULL, NULL, 1798792287.1913607, '{"id":"73c218ce-df72-4d05-a635-56a32bf6ff15","version":2,"state":"succeeded","reason":"The upstream answered 200.","created_at":1798792287.185422,"changed_at":1798792287.1913607,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"808754c84630417d2d3d1f13048e52f1","workflow":"in-the-clear","step":"stool","position":6,"upstream":"shop","route":"keyed","method":"POST","path":"/in-the-clear/keyed","key":"600fe9fea2a8419092a209483122b4cec1b601ec1ed2f9f1941eb31999b9b718","fingerprint":"1c2704432eb7a8f4e617b6fae5b2d3a2","arguments":"e51292d3ec4579b5ce10efd8454b0523","intent":"7ec87ef20f43f07fa287a6cec2343560","held_intent":"7ec87ef20f43f07fa287a6cec2343560","target":"ef2a814fb5ead1189a2ff2ac9e7e5a07","secrets_withheld":true,"headers_hash":"","successes_seen":6,"payloads":2,"request_payload":"73c218ce-df72-4d05-a635-56a32bf6ff15/1","request_bytes":16,"response_bytes":93,"response_payload":"73c218ce-df72-4d05-a635-56a32bf6ff15/2","response_status":200,"response_sha256":"7ffe2c78b5afbadc44f3830a382f3f565bacbb126daa8a2979a8ac0e43bba8cf","timeout_s":600.0,"give_up_after_s":315360000.0,"stamp":{"field":"op","text":"73c218ce-df72-4d05-a635-56a32bf6ff15","append":false},"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798792287.185422,"last_heard":1,"quiet_from":1798792280.1929636,"provider_key_expires_at":2114152287.185422,"retained_from":1798792287.1913607}');
INSERT INTO public.onceward_operations VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 2, 'succeeded', false, 1798792289.876135, 1798792289.9243104, '', 'bd85cf10cb2cea2979a8f0ec5d84da0d', 1, 'shop', 'stock', '47784989591fd0ca356d393cdbbfa033413fdec29a17df5872c3f2ba19561f98', '483630c3ae51fa1c91be73eb194cdc02', 'b4a8229530e518ff000f6b37aa491dd5', NULL, NULL, NULL, NULL, NULL, 1798792289.9243104, '{"id":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab","version":2,"state":"succeeded","created_at":1798792289.876135,"changed_at":1798792289.9243104,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"bd85cf10cb2cea2979a8f0ec5d84da0d","workflow":"under-an-earlier-key","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"47784989591fd0ca356d393cdbbfa033413fdec29a17df5872c3f2ba19561f98","fingerprint":"483630c3ae51fa1c91be73eb194cdc02","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"b4a8229530e518ff000f6b37aa491dd5","held_intent":"b4a8229530e518ff000f6b37aa491dd5","target":"60139abbc92d76c6b6c97d4aa7f89fa1","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/1","request_bytes":15,"response_bytes":57,"response_payload":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/2","response_status":200,"response_sha256":"76e87071d14b9ba6e3a4c5bf0f4961d13ddb2cf50b77aee72885949ac175ebd4","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792289.876135,"last_heard":1,"quiet_from":1798792280.3478262,"retained_from":1798792289.9243104,"private":"Ba68UMmns16bQgpTclIAswbLyu9mnIvLBXJJysrNw6hkPT8jPJkWeemCH3K4nbFhRLX9bCf1ZpQtmPzPwJKye5dZBEd/XxrIZ1o3LPO1cf0H1jgEqYyJrslqsJFjLxmLhwNwVzrgMqjSwKfy6jeP"}');
INSERT INTO public.onceward_operations VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7', 2, 'failed', false, 1798792291.810031, 1798792291.837139, '', '4e963245382b86eb44ae0b2acb1eb3bb', 1, 'shop', NULL, '038984ebb500d9dc06821ac5a4730dbfef05e87ecc17ac687f8e12d1b2d4f14e', '5f1e603b3d3dbf307cb55f4ed122ebe2', NULL, NULL, NULL, NULL, NULL, NULL, 1798792291.837139, '{"id":"cd85120c-31f5-4cca-aa79-2ed75191eda7","version":2,"state":"failed","created_at":1798792291.810031,"changed_at":1798792291.837139,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"4e963245382b86eb44ae0b2acb1eb3bb","workflow":"failed","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"038984ebb500d9dc06821ac5a4730dbfef05e87ecc17ac687f8e12d1b2d4f14e","fingerprint":"5f1e603b3d3dbf307cb55f4ed122ebe2","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8869f14353a7620c354cc5694a58b72f","target":"6625be1a819525ae16f45ac8cf52362b","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"cd85120c-31f5-4cca-aa79-2ed75191eda7/1","request_bytes":15,"response_bytes":15,"response_payload":"cd85120c-31f5-4cca-aa79-2ed75191eda7/2","response_status":402,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.810031,"last_heard":1,"quiet_from":1798792280.2905228,"retained_from":1798792291.837139,"private":"4csCIuhWfQ/n1YZcHMSK1Zr6qUDXO+MjqFcI7UMpVaoGUVyE7FCjd9pZuG4P6UQaeSJ/v3wytxLw5/13/Xe4Bc2GpKdPgGi5JDPO1knbqdEUikIuh5JPpfN6E7Y5D3483nU="}');
INSERT INTO public.onceward_operations VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e', 2, 'not_executed', false, 1798792291.875844, 1798792291.882226, '', 'ae9fec712df8216063d0b8b3b1f070a0', 1, 'shop', NULL, 'e59fad1814a977f1859a93c145a6c81e7f040e491676598ed7e3c9ddedbdac77', '66cb8c35e913910323920f556834fa13', NULL, NULL, NULL, NULL, NULL, NULL, 1798792291.882226, '{"id":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e","version":2,"created_at":1798792291.875844,"changed_at":1798792291.882226,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"ae9fec712df8216063d0b8b3b1f070a0","workflow":"not-executed","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"e59fad1814a977f1859a93c145a6c81e7f040e491676598ed7e3c9ddedbdac77","fingerprint":"66cb8c35e913910323920f556834fa13","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"99c3ea7e091d10fa5e6c79430e2fa0b8","target":"8b8fad724c1a6652ab47d87f79963ab7","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e/1","request_bytes":15,"response_bytes":15,"response_payload":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e/2","response_status":429,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.875844,"last_heard":1,"retained_from":1798792291.882226,"private":"4csCIofQDvzfZ2ogmF/3n6CZ17jTK66hDt3GNV2cKquxSjm2p9IkW1vgrF8GSSzrqGgr2LSBW/M13D1uhjJXtQstsMYcYcB4JV87vRJIQXN9rmzpdy9Gn2p20gtmnfDtTG1vA3HUHvg="}');
INSERT INTO public.onceward_operations VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 2, 'unknown', true, 1798792291.888948, 1798792291.894379, '', 'f28a09035ef8e9636c6a8148f3357e86', 1, 'shop', NULL, 'af0df3bf6db8776dc59213cb59c66af71b6439824ea07bbfacd8d4bfb0ff9f44', 'e7fd665ba9a3fb804fdc6c1c48fd0201', '886e7d555e2221d22534611ba940f4de', NULL, NULL, NULL, '6494f90470e957addfe2fa0faec66fe4', NULL, NULL, '{"id":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171","version":2,"state":"unknown","needs_review":true,"created_at":1798792291.888948,"changed_at":1798792291.894379,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"f28a09035ef8e9636c6a8148f3357e86","workflow":"unknown","step":null,"position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"af0df3bf6db8776dc59213cb59c66af71b6439824ea07bbfacd8d4bfb0ff9f44","fingerprint":"e7fd665ba9a3fb804fdc6c1c48fd0201","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"886e7d555e2221d22534611ba940f4de","held_intent":"886e7d555e2221d22534611ba940f4de","target":"6494f90470e957addfe2fa0faec66fe4","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171/1","request_bytes":15,"response_bytes":2,"response_payload":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171/2","response_status":500,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.888948,"last_heard":1,"quiet_from":1798792280.3477628,"backoff_s":0.2965474173287148,"retry_at":1798792292.1909263,"give_up_at":2114152291.894379,"open_target":"6494f90470e957addfe2fa0faec66fe4","private":"4csCIvCzyod4aE22hFjOiCGYHAMmJrZ5z3BXw5nauSOmVVs2/PEQqJ5EIqyPWpX5PAUZ+HuRvkTlTxuooF3ky30ZrL9lYYfNw2eCwx21DQeFkYrTINywQKCa39Y8kwadRHEEb6HBbxppPaTZv+Yl6Qgff3mATDwn9RWHHQCztaV6TK3Q+pZTF32S/CNbr5/hu7qiDxs="}');
INSERT INTO public.onceward_operations VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8', 2, 'succeeded', false, 1798792292.037734, 1798792292.0422776, '', 'de4e9f8f559abc448ebf2808283d64bc', 1, 'own', NULL, '63e57d24cb23fd3f03593e803f82d2a74880cc51bf3d9f8703b2b9530d5e62c9', 'a2cd5aec0dbbb08e4a66f1925b0c30b1', '1833ceb92eeabd7ba8465ebe8890af45', NULL, NULL, NULL, NULL, NULL, 1798792292.0422776, '{"id":"6f991562-9442-43fa-8d30-a95d96be38e8","version":2,"state":"succeeded","created_at":1798792292.037734,"changed_at":1798792292.0422776,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"de4e9f8f559abc448ebf2808283d64bc","workflow":"secrets-in-a-query","step":null,"position":1,"upstream":"own","route":null,"method":"POST","path":"","key":"63e57d24cb23fd3f03593e803f82d2a74880cc51bf3d9f8703b2b9530d5e62c9","fingerprint":"a2cd5aec0dbbb08e4a66f1925b0c30b1","arguments":"5cf3102f750faa164d5297718e585ebf","intent":"1833ceb92eeabd7ba8465ebe8890af45","held_intent":"1833ceb92eeabd7ba8465ebe8890af45","target":"2d7fa4c207429ee842e311071af82065","credential":"290cad1802002fbbb5eacf1500b4a85473774f9841bfc9cdcc5d744a673971c1","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"6f991562-9442-43fa-8d30-a95d96be38e8/1","request_bytes":15,"response_bytes":58,"response_payload":"6f991562-9442-43fa-8d30-a95d96be38e8/2","response_status":200,"response_sha256":"fe2d4a30bdfe8254d53ca62a0bfe7466cda64105f0047d91fa0dfc9e0784c86b","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.037734,"last_heard":1,"quiet_from":1798792280.4956615,"retained_from":1798792292.0422776,"private":"4csCIu7b9Ob2x1sPoKbirfgXGNO+salOEo4gm0j+woy4RvhZ34n1dH+4gd8kYSFFZMK03Hb+nTY3Rhf1zFv089suEzvtwT/o2qAa/Y4ci8Ig+sQPL7ZMBfKFHHGDtbVhe/sgkXPSX60/17YrB60="}');
INSERT INTO public.onceward_operations VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5', 2, 'succeeded', false, 1798792292.674814, 1798792292.679128, 'agent', '2c9045390551abab8d093821bdbc907b', 1, 'shop', 'stock', 'dd3e4bd1c7e8bf0ba8336e018bdbc4e72604a49429203bf4fac99e331c054af6', '22f7237f0f3ab8523db28272cfe1c0f9', 'a80943441b88eae77f1446b2bb78c041', NULL, NULL, NULL, NULL, NULL, 1798792292.679128, '{"id":"894b59df-b332-480c-9b1c-660890eaa4d5","version":2,"state":"succeeded","created_at":1798792292.674814,"changed_at":1798792292.679128,"stepped_back_s":0.0,"stepped_forward_s":0.0,"caller":"agent","workflow_id":"2c9045390551abab8d093821bdbc907b","workflow":"named-caller","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"dd3e4bd1c7e8bf0ba8336e018bdbc4e72604a49429203bf4fac99e331c054af6","fingerprint":"22f7237f0f3ab8523db28272cfe1c0f9","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"a80943441b88eae77f1446b2bb78c041","held_intent":"a80943441b88eae77f1446b2bb78c041","target":"9782824062e8964ac24906590b25d12f","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"894b59df-b332-480c-9b1c-660890eaa4d5/1","request_bytes":15,"response_bytes":58,"response_payload":"894b59df-b332-480c-9b1c-660890eaa4d5/2","response_status":200,"response_sha256":"dd598715f89ad68614b1c9b89b25cdd559fa1856428624501f3d92f34cf69a63","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792292.674814,"last_heard":1,"quiet_from":1798792281.1325119,"retained_from":1798792292.679128,"private":"4csCIn1Fp8wSuAPnnqvNBeDKert1intJXfOvCzzKEhG4+XILn1u67NG3J8GY48gjaZaU2K+oAVDNCZzmJ8ACD6aLECzkiTA/G2DNbcA7cd/ly3QvDjvSebIk8a5V4wwjdS69Ne/5GA=="}');
INSERT INTO public.onceward_operations VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b', 2, 'succeeded', false, 1798792291.917691, 1798792291.92476, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 2, 'shop', 'stock', 'fe6b295e341ffc87efc0b18fb7cd1517537be7568e77f014c28f24d6b759f714', '251dc523e6dfcca943741cf234b257c7', '8ba7d8651bd34b85361c5080adf9cc91', NULL, NULL, NULL, NULL, NULL, 1798792291.92476, '{"id":"c3077939-c93c-4e30-86e2-2f797961db7b","version":2,"state":"succeeded","created_at":1798792291.917691,"changed_at":1798792291.92476,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"fe6b295e341ffc87efc0b18fb7cd1517537be7568e77f014c28f24d6b759f714","fingerprint":"251dc523e6dfcca943741cf234b257c7","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8ba7d8651bd34b85361c5080adf9cc91","held_intent":"8ba7d8651bd34b85361c5080adf9cc91","target":"f3e21c0f5fbe195a1e3a66f545f47f2d","secrets_withheld":true,"run":"1","headers_hash":"","successes_seen":2,"list_places":{"227aae1957687a742820e9f62fd0aae2":0,"f3e21c0f5fbe195a1e3a66f545f47f2d":0},"payloads":2,"request_payload":"c3077939-c93c-4e30-86e2-2f797961db7b/1","request_bytes":15,"response_bytes":58,"response_payload":"c3077939-c93c-4e30-86e2-2f797961db7b/2","response_status":200,"response_sha256":"da5523ec6f44e75535ef6e4e606fe3b62de5912ab1b580e4ac465cadaec45399","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792291.917691,"last_heard":1,"quiet_from":1798792280.378144,"retained_from":1798792291.92476,"private":"4csCIuBSkQF2iYV69CD07ls0a0+xnfzAU3/22SYzrhzq4o/N8sNmRtzupd0K3awrtUL7cvYawGdC0hVJrq9tHS/+U+fgNcd0oGntFVQn8apc93SpOwazIjAwXkUaAR+z+AMsKYsUngSKaOYB6ekWA0/E59ughXbsqUGsNFg1+ikDK6t+qsx5WAv9nVmymmaQ+3sh"}');
INSERT INTO public.onceward_operations VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6', 4, 'succeeded', false, 1798792291.907143, 1798792291.911245, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 1, 'shop', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792291.911245, '{"id":"f35b4207-f4be-4757-acd3-c47669cbe2a6","version":4,"state":"succeeded","created_at":1798792291.907143,"changed_at":1798792291.911245,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":null,"arguments":"77fdb0c9f62c017f188c9813db04b7c8","intent":"b76217e92fa1680637e9d3e8be10abac","target":"504dec709324f6f96399de1aeea48d46","secrets_withheld":true,"refusals":1,"run":"1","headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f35b4207-f4be-4757-acd3-c47669cbe2a6/1","request_bytes":28,"response_bytes":58,"response_payload":"f35b4207-f4be-4757-acd3-c47669cbe2a6/2","response_status":200,"response_sha256":"2cadbda9bb1d165ae4fb45c46fb75ac144a531757648affa8ea63054f25bf79a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.907143,"last_heard":1,"quiet_from":1798792280.364629,"retained_from":1798792291.911245,"private":"4csCIm6mB5kpHWSzA+Qtmms1Q97MDqr5jcwzOqa1gLE9AU64rQJd5B1fh1yH8ie5JAfZiUhI/MQyaQmh56J94BwIOF3OlRxvfxbmkcv2ELOfsVqjxnM2x8AsHfPkG7fQUTs87zu/zrYGNdnUbELOiNdsumSWvSWspGMeJi1J8+4h9yaUF6PWyS6h6aRXZQUsPLp8/Q=="}');
INSERT INTO public.onceward_operations VALUES ('3bf0f43a-608b-4be2-aec6-90c5c9a64392', 3, 'succeeded', false, 1798792292.650321, 1798792292.666647, '', 'f04065a98e564ac0ed93aaefd9f0cc84', 0, 'notify:1ccbbeec732d', NULL, 'f04065a98e564ac0ed93aaefd9f0cc84461c231354742288865cb84f08cc06ef', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.666647, '{"id":"3bf0f43a-608b-4be2-aec6-90c5c9a64392","version":3,"state":"succeeded","created_at":1798792292.650321,"changed_at":1798792292.666647,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"f04065a98e564ac0ed93aaefd9f0cc84","workflow":null,"step":"workflow.failed","upstream":"notify:1ccbbeec732d","route":null,"method":"POST","path":"","key":"f04065a98e564ac0ed93aaefd9f0cc84461c231354742288865cb84f08cc06ef","payloads":2,"request_payload":"3bf0f43a-608b-4be2-aec6-90c5c9a64392/1","request_bytes":443,"response_bytes":80,"response_payload":"3bf0f43a-608b-4be2-aec6-90c5c9a64392/2","response_status":200,"response_sha256":"afd726626eefef5b15fd611a487db83f9b54db64ef6bca4b547c2edc5f46060f","delayed":true,"timeout_s":15.0,"give_up_after_s":86400.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798792292.658892,"last_heard":1,"quiet_from":1798792281.1200309,"retry_at":1798792292.650321,"retained_from":1798792292.666647,"private":"4csCIrZ6g9YK/DKcI56xnL03U7avNxylldQG1pKLdGkEDFk2gymktYmCxol68Z6Ofto2JIV9fm7jWwwcLFmR5tywNUy9p/EqZTtdClM2bVz9VuVsrg=="}');
INSERT INTO public.onceward_operations VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd', 2, 'succeeded', false, 1798792291.938516, 1798792291.9461532, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 3, 'shop', NULL, '6e9777ada1a867a8a496b18ab660b280c7ed9ba5806ec116746c824934f4bd3a', 'b5ec5c6e78a92b914f0929163813bb65', 'b76217e92fa1680637e9d3e8be10abac', NULL, NULL, NULL, NULL, NULL, 1798792291.9461532, '{"id":"546c42b6-5477-4c48-9f28-ab83e43086dd","version":2,"state":"succeeded","created_at":1798792291.938516,"changed_at":1798792291.9461532,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":3,"upstream":"shop","route":null,"method":"POST","path":"","key":"6e9777ada1a867a8a496b18ab660b280c7ed9ba5806ec116746c824934f4bd3a","generation":1,"fingerprint":"b5ec5c6e78a92b914f0929163813bb65","arguments":"77fdb0c9f62c017f188c9813db04b7c8","intent":"b76217e92fa1680637e9d3e8be10abac","held_intent":"b76217e92fa1680637e9d3e8be10abac","target":"504dec709324f6f96399de1aeea48d46","secrets_withheld":true,"run":"1","rule":"confirmed","repeats":"f35b4207-f4be-4757-acd3-c47669cbe2a6","token":"4c09249df8621a6e1c5caa6e","headers_hash":"","successes_seen":3,"list_places":{"20ac5af6f53494ed3e1b8da7665ad288":0,"504dec709324f6f96399de1aeea48d46":0},"payloads":2,"request_payload":"546c42b6-5477-4c48-9f28-ab83e43086dd/1","request_bytes":28,"response_bytes":58,"response_payload":"546c42b6-5477-4c48-9f28-ab83e43086dd/2","response_status":200,"response_sha256":"0ee4a3a0a208a7bdd872116416bb4ffed92078d6f0c306f7ad8139943fdf4919","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.938516,"last_heard":1,"quiet_from":1798792280.399537,"retained_from":1798792291.9461532,"private":"4csCItsJAFMfVxpgXe1P/NzdQUax5UEsGN1SsI0zNDyjL9aSWwm6bmleYIBPXJAZBO9b1VCJD16GOZFvnGHJWcyuDFTiqua78VeQD6p7/1+YhSf1yGG7tKgVEt6Cz0I3snkrxxIWfMK6Qp1gvzZPSfYtNLp56ejrLANaBC4sqFl5hzvjZCu3bIlYpwXXTwMxD7gwQw=="}');
INSERT INTO public.onceward_operations VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7', 2, 'succeeded', false, 1798792291.952778, 1798792291.9566534, '', 'a4a2088bdeca60d3dd25dd8e7c7b5016', 4, 'shop', 'keyed', '5fa4deac2252bc06c5d518190900ee0c08d13107b25307828483010c4754f5f4', 'e02c1033d19b424e9bcb34b828036efc', '613cb4d5a2f790708c612aff052c2db0', NULL, NULL, NULL, NULL, NULL, 1798792291.9566534, '{"id":"b63ee84f-011a-41c9-8274-d1f277f423d7","version":2,"state":"succeeded","created_at":1798792291.952778,"changed_at":1798792291.9566534,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","workflow":"runs-and-twins","step":null,"position":4,"upstream":"shop","route":"keyed","method":"POST","path":"","key":"5fa4deac2252bc06c5d518190900ee0c08d13107b25307828483010c4754f5f4","fingerprint":"e02c1033d19b424e9bcb34b828036efc","key_headers":{"x-tenant":"00758bbae498698acd6127a2a5055952"},"arguments":"e51292d3ec4579b5ce10efd8454b0523","intent":"613cb4d5a2f790708c612aff052c2db0","held_intent":"613cb4d5a2f790708c612aff052c2db0","target":"128ff74671926b1cb048e57c0f65bf81","secrets_withheld":true,"headers_hash":"eca309a368c695b8","own_key_use":"provider_key","successes_seen":4,"payloads":2,"request_payload":"b63ee84f-011a-41c9-8274-d1f277f423d7/1","request_bytes":16,"response_bytes":60,"response_payload":"b63ee84f-011a-41c9-8274-d1f277f423d7/2","response_status":200,"response_sha256":"ed61bc0b3c47ba698583428f66548717d3a6b86bda7245ba56365c88b8fc1b52","timeout_s":600.0,"give_up_after_s":315360000.0,"stamp_withheld":true,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798792291.952778,"last_heard":1,"quiet_from":1798792280.4100373,"provider_key_expires_at":2114152291.952778,"retained_from":1798792291.9566534,"private":"4csCIviVwKZqvcs1TFLDoSo1v+1+FLSy8R75YLy6B/shkVhH92jyQHj6LO7PQOuQ51ExXnao/CaF6/deUkfUnkmE8UG0rnKeybL00lB5IRwfhEe3dAWa7XNpfXNtg2XdzjkNBU6NIOgn/W5Rkl6xGiHb2qoxybsZzVmA56YrodfJgDMqQIh1Uf+Gmz4/Kc9Qvaa7QOutp8uVXDGbHreCV9bjKBKZ54RbQEzn9Mz1zED7XjWmHZMqbu2MJUUEgHHNMsnD1lCaSXwE6QqFMyZc8Mpb5mpsfiXHPtU="}');
INSERT INTO public.onceward_operations VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 2, 'cancelled', false, 1798792291.962537, 1798792291.975566, '', 'd99f965f3ad6b55a399c5b8e16e2bd09', 1, 'shop', 'payout', '368edcd12feb71e5b71d5a3fd41fb97cc3c9388b19f8a2d0e1633edc52ae944f', 'de878a1b368a76bdac9e5fefccf66a09', NULL, NULL, NULL, NULL, NULL, NULL, 1798792291.975566, '{"id":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8","version":2,"state":"cancelled","created_at":1798792291.962537,"changed_at":1798792291.975566,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"d99f965f3ad6b55a399c5b8e16e2bd09","workflow":"cancelled","step":"rent","position":1,"upstream":"shop","route":"payout","method":"POST","path":"","key":"368edcd12feb71e5b71d5a3fd41fb97cc3c9388b19f8a2d0e1633edc52ae944f","fingerprint":"de878a1b368a76bdac9e5fefccf66a09","arguments":"f59c04b1a0ecf51bfaf8e851e623e4c7","intent":"08ec081aa9aca963fcd6586bff70c342","target":"865b297e5399359283426b598afedcf4","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"last_decision":{"verdict":"denied","actor":"operator:default","attempts":0},"retry_at":1798792291.962537,"approval_expires_at":2114152291.962537,"retained_from":1798792291.975566,"private":"4csCIukox2zb/fEv8aAxCdBG2gQUxEnVEOyDoK0Am/C9OC/7Mny+yTzMbjZz+6NnUntEfjoPnb1aZ7pGNZ1g0G4WEzpYfeqrtita81F7YkqIaCvnyNfeDGELpOyioLxNo3bcaQC6hZrSbnQnsJ9+TXHXpGxCUPAjkcQydxHFBtaUZRlfu6IyKAgpPEDtwH4FF0sEjFLE7w=="}');
INSERT INTO public.onceward_operations VALUES ('a0555413-c73b-4c5e-9286-60c5c232d4e1', 1, 'awaiting_approval', false, 1798792291.981344, 1798792291.981344, '', '0bf400d1b948e8e53c890ef248c6efe0', 1, 'shop', 'payout', 'd587b92fae444cb4c5061c0a7f7fa850c7cf9aa19fbd2768427890f5f4a58409', 'd54eccd997921da248f1a2e7cbfd6095', '8b40dbeea2ee83e557a7a265a20f5954', NULL, NULL, NULL, NULL, 2114152291.981344, NULL, '{"id":"a0555413-c73b-4c5e-9286-60c5c232d4e1","version":1,"state":"awaiting_approval","created_at":1798792291.981344,"changed_at":1798792291.981344,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"0bf400d1b948e8e53c890ef248c6efe0","workflow":"approval","step":"rent","position":1,"upstream":"shop","route":"payout","method":"POST","path":"","key":"d587b92fae444cb4c5061c0a7f7fa850c7cf9aa19fbd2768427890f5f4a58409","fingerprint":"d54eccd997921da248f1a2e7cbfd6095","arguments":"f59c04b1a0ecf51bfaf8e851e623e4c7","intent":"8b40dbeea2ee83e557a7a265a20f5954","held_intent":"8b40dbeea2ee83e557a7a265a20f5954","target":"380c0b926f1a740e4a040c6830410e44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"a0555413-c73b-4c5e-9286-60c5c232d4e1/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"retry_at":1798792291.981344,"approval_expires_at":2114152291.981344,"due_at":2114152291.981344,"private":"4csCIisdTDwLYVTvnfQ62Qs8RyBO2Sz0VlogLphwgau4KVBpEwUWUUpErlkzms3v/9BEcqWhZTqgtOVeuPALlIIZ66mHKfrvfxPE+j4XAT6rYKk8R68664O8zHUlPZPGAKPSO8jDlTgSXFFyoxizDIUD4JmofJ+qjiA1As1+Gvo="}');
INSERT INTO public.onceward_operations VALUES ('ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', 1, 'queued', false, 1798792295.808215, 1798792295.808215, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 6, 'shop', 'release', '8c9cf2864cd3051a9be1a5c309ad42c39de3b5744be0675a771d99285c11e384', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","version":1,"state":"queued","created_at":1798792295.808215,"changed_at":1798792295.808215,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":6,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"8c9cf2864cd3051a9be1a5c309ad42c39de3b5744be0675a771d99285c11e384","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"03523a0c8635320fff48f28224065a77","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"66331e06-19fa-495b-b878-f1731b19cbbe","retry_at":1798792295.808215,"ahead":"1367ddd5-2674-4b80-8992-1218c07b3044","private":"4csCIm7OXJcmQNBG4khLxRGsU4Bgx6o20FEcsxW6Z+u/ACpZo3xpyRNHwHsku8rumsSRS6ndY9Ov5q6ABGuLGN4c0fLPRg=="}');
INSERT INTO public.onceward_operations VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 2, 'succeeded', false, 1798792291.98766, 1798792291.9919357, '', '8b6acf0b5575dee53c157a5fa9d558bb', 1, 'shop', 'answer', '73cd2d4ec70760a853b5d3f4d38e371a34868647828fe336ed61c836770d26b5', 'e058690725aca72d3dfe8fc109e6ec0a', '3640b416c0e63030f818f72a8c05a07d', NULL, NULL, NULL, NULL, NULL, 1798792291.9919357, '{"id":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02","version":2,"state":"succeeded","created_at":1798792291.98766,"changed_at":1798792291.9919357,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8b6acf0b5575dee53c157a5fa9d558bb","workflow":"stream","step":"question","position":1,"upstream":"shop","route":"answer","method":"POST","path":"","key":"73cd2d4ec70760a853b5d3f4d38e371a34868647828fe336ed61c836770d26b5","fingerprint":"e058690725aca72d3dfe8fc109e6ec0a","arguments":"f0049d7ec9c4026b5f6177a45f5cddb8","intent":"3640b416c0e63030f818f72a8c05a07d","held_intent":"3640b416c0e63030f818f72a8c05a07d","target":"1f28dd46a3fdaa442bf3a16a1f331224","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02/1","request_bytes":19,"response_bytes":304,"response_payload":"dbc8b186-8e91-4d5b-8c14-31f7478a0a02/2","response_status":200,"response_sha256":"1e2523761a80371c63d07845fb3435110afc52afe6bf73bca6a137b76b5bf81c","harmless":true,"timeout_s":600.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792291.98766,"last_heard":1,"quiet_from":1798792280.4453197,"retained_from":1798792291.9919357,"private":"4csCIhbmdErBJ/W291I/3CODO9MFEwhucHyKqt7op3dDTtk40D9Ior3liM1IntQqqUXnGpHqGNeCfVptKjV/tpsD0PsstFOQxsELd1pawxakKryEv69mUXrRlFgmsaI80yo="}');
INSERT INTO public.onceward_operations VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 2, 'succeeded', false, 1798792292.003484, 1798792292.0119436, '', '55ce421087bbfbcf9cf5663d0418ca3c', 1, 'tools', NULL, '93dcd1385a009fdc07c4af008d308b6672b00d2918e64b23446a952e7f398bb7', '5b25a785f9a2de15704c39d58db5e52e', '7390c562eacc0c38c3f500f9eace93e9', NULL, NULL, NULL, NULL, NULL, 1798792292.0119436, '{"id":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd","version":2,"state":"succeeded","created_at":1798792292.003484,"changed_at":1798792292.0119436,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"55ce421087bbfbcf9cf5663d0418ca3c","workflow":"tool-calls","step":"lamp","position":1,"upstream":"tools","route":null,"method":"POST","path":"","key":"93dcd1385a009fdc07c4af008d308b6672b00d2918e64b23446a952e7f398bb7","fingerprint":"5b25a785f9a2de15704c39d58db5e52e","arguments":"c4bcb328ef5d4481d7c1c1221fabaae0","intent":"7390c562eacc0c38c3f500f9eace93e9","held_intent":"7390c562eacc0c38c3f500f9eace93e9","target":"a6ddaa7b7ea165c165da9c8ff5883d47","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/1","request_bytes":36,"response_bytes":129,"response_payload":"0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/2","response_status":200,"response_sha256":"ae3373bab3de4166d26ba7622b220b151b7d46beac42256b032e9e273b6cbadd","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.003484,"last_heard":1,"quiet_from":1798792280.4653275,"retained_from":1798792292.0119436,"private":"4csCIoiWdTOtcoxEJlzH5/HwptyKfOl62ho5oaqmc3LvAG5smOzlCbcfvJfEPRJUP2F6tb7YLsbvbJq1fhGg7P0utGqogvEvLHa4KX9evnK1bUo7JoSF"}');
INSERT INTO public.onceward_operations VALUES ('79ee0d6d-d873-4086-8b87-2237db7b6dc9', 1, 'queued', false, 1798792292.018011, 1798792292.018011, '', '55ce421087bbfbcf9cf5663d0418ca3c', 2, 'tools', 'announce', 'f428514d7e48d832bf04e9c655bbb2b555e5c18eb9a829c4453eb84fa14089d2', 'a77f6e31e58647551aa80707a0e5acf7', 'a34b567521759a50f7de57bd407836e8', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"79ee0d6d-d873-4086-8b87-2237db7b6dc9","version":1,"state":"queued","created_at":1798792292.018011,"changed_at":1798792292.018011,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"55ce421087bbfbcf9cf5663d0418ca3c","workflow":"tool-calls","step":"sale","position":2,"upstream":"tools","route":"announce","method":"POST","path":"","key":"f428514d7e48d832bf04e9c655bbb2b555e5c18eb9a829c4453eb84fa14089d2","fingerprint":"a77f6e31e58647551aa80707a0e5acf7","arguments":"c5ded0fa1cc1496b8508cc4c1c7c81f0","intent":"a34b567521759a50f7de57bd407836e8","held_intent":"a34b567521759a50f7de57bd407836e8","target":"e0a578564b923c9f098c5c410867ec76","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"79ee0d6d-d873-4086-8b87-2237db7b6dc9/1","request_bytes":36,"delayed":true,"on_commit":true,"timeout_s":30.0,"give_up_after_s":86400.0,"held":true,"retry_at":1798792292.018011,"private":"4csCIh6NpUxSPsluDVuwYV7FNc7Dg+TONe7+Z7E0H0HQoqvxJ9zB+NxXY8VyXAvNsRR5zfI="}');
INSERT INTO public.onceward_operations VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9', 2, 'unknown', false, 1798792292.023744, 1798792292.031431, '', 'e82c70c21dfa9fd50c2d16292105c127', 1, 'tools', NULL, 'e5ffb7eaf22fc27a63a1d37649d46f18007232e7f326f98cd39170e8ea9aab22', '72a5ed9db89fbd11c4784118c1b7b0b5', '5ba82734f018721cf0c55d9de3b3f517', NULL, NULL, NULL, NULL, NULL, 1798792292.031431, '{"id":"0c3c8454-cf58-47e5-80a1-42419abdfda9","version":2,"state":"unknown","created_at":1798792292.023744,"changed_at":1798792292.031431,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"e82c70c21dfa9fd50c2d16292105c127","workflow":"tool-error","step":"lamp","position":1,"upstream":"tools","route":null,"method":"POST","path":"","key":"e5ffb7eaf22fc27a63a1d37649d46f18007232e7f326f98cd39170e8ea9aab22","fingerprint":"72a5ed9db89fbd11c4784118c1b7b0b5","arguments":"f2b98dc7335423a86b9f810fba39300d","intent":"5ba82734f018721cf0c55d9de3b3f517","held_intent":"5ba82734f018721cf0c55d9de3b3f517","target":"757e5f3f7ff3d0641c0f1cdeb7cc4c45","secrets_withheld":true,"headers_hash":"","payloads":2,"request_payload":"0c3c8454-cf58-47e5-80a1-42419abdfda9/1","request_bytes":36,"response_bytes":146,"response_payload":"0c3c8454-cf58-47e5-80a1-42419abdfda9/2","response_status":200,"response_sha256":"7ac38254f4dac934cc91990e2c6c65e6cff1fc00d02075037603ba000401be84","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.023744,"last_heard":1,"quiet_from":1798792280.484815,"tool_error":true,"retained_from":1798792292.031431,"private":"4csCIlE8x+OumfYkr94h5bzvsYdVXF7O88e0XYJqU1kShyNsGShZHCKa+giJze3G6kPFvYEtiql3Rpj7kEwvj4ikcsBqqnRcJ7fRhWgjx1tRS82skF5Z5wPhdas="}');
INSERT INTO public.onceward_operations VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e', 2, 'succeeded', false, 1798792292.04736, 1798792292.054311, '', '60970f4d765dc6b67cf5508c4bb2dd8e', 1, 'shop', 'check_in', '639335b17f0df5ba892278c6388c6073878107aa7e7507a47e8e80c2ceb35199', 'bb64eb971e424f3bc4f8aa9d38983458', '12a5a26f93bb7c6713569b83a053e7e2', NULL, NULL, NULL, NULL, NULL, 1798792292.054311, '{"id":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e","version":2,"state":"succeeded","created_at":1798792292.04736,"changed_at":1798792292.054311,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"60970f4d765dc6b67cf5508c4bb2dd8e","workflow":"interim","step":"guest","position":1,"upstream":"shop","route":"check_in","method":"POST","path":"","key":"639335b17f0df5ba892278c6388c6073878107aa7e7507a47e8e80c2ceb35199","fingerprint":"bb64eb971e424f3bc4f8aa9d38983458","arguments":"e71f84ff8d7e839baa74007b91b71672","intent":"12a5a26f93bb7c6713569b83a053e7e2","held_intent":"12a5a26f93bb7c6713569b83a053e7e2","target":"9d766889088bc0d4d2dcaf91a6efb3f9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/1","request_bytes":16,"response_bytes":60,"response_payload":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/2","response_status":200,"response_sha256":"0ddc794dea08db54ff7cb82488cb07d6a78b1b26009ee86b545350bfe889e66c","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.04736,"last_heard":1,"quiet_from":1798792280.507695,"interim":true,"retained_from":1798792292.054311,"private":"4csCInCbJQE3s724yL5E0EFuPELmRCunpPyV2Wyo5GCdmFFTQrCam9Yc58x3jm/ZcQqd2pMs7qWlspX8OWti3Qi1qSspk7ajpqLbt+rUfkMo2bx7hZlKSKaXYIEr4Zbllga/+LHK"}');
INSERT INTO public.onceward_operations VALUES ('7de796b8-ece0-4417-8741-d8f281723120', 3, 'not_executed', false, 1798792292.059718, 1798792292.079134, '', '792880a1139a5335fff361754f91eb97', 1, 'shop', NULL, '67e8fc496d830b73393529dc26b427e0aab38e1d647d173dfcb6dec6c63f195e', '11b82aecebab78e5f664fdf50aa28497', NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.079134, '{"id":"7de796b8-ece0-4417-8741-d8f281723120","version":3,"created_at":1798792292.059718,"changed_at":1798792292.079134,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"792880a1139a5335fff361754f91eb97","workflow":"corrected-verdict","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"67e8fc496d830b73393529dc26b427e0aab38e1d647d173dfcb6dec6c63f195e","fingerprint":"11b82aecebab78e5f664fdf50aa28497","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"94c0a4dec1213edf91133748a74d5d13","target":"a6007e3c386713656d334fef2e0a9db8","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"7de796b8-ece0-4417-8741-d8f281723120/1","request_bytes":15,"response_bytes":2,"response_payload":"7de796b8-ece0-4417-8741-d8f281723120/2","response_status":500,"response_sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.059718,"last_heard":1,"quiet_from":1798792280.517225,"ruled_out_attempt":1,"last_decision":{"verdict":"resolved as not_executed","actor":"operator:default","attempts":1},"retry_at":1798792292.3334842,"retained_from":1798792292.079134,"private":"4csCIrf7Ic29za7/+OCJN3SbjFh9K7P+RPUcovMDrQHKwV9kHw8xDSg+VGtnglq0fc0VXplqMthBg/GpPSbo0tiN5TPYGDnc/rrwtl6jJ6YFjpZkrmMIuiov1w=="}');
INSERT INTO public.onceward_operations VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6', 2, 'succeeded', false, 1798792292.090431, 1798792292.1115892, '', '332c1853dea12c9942cce37ea225d4ef', 1, 'shop', 'invoice', '1486d8b29274dd87b42c42d7f1c71fc0cd0d638d1fd0bdcd8d507db726ce679c', '9a87d520f10e9a775e7b35c136a5a181', '644a15f436beee964f23aa0d60214429', NULL, NULL, NULL, NULL, NULL, 1798792292.1115892, '{"id":"f0fec0b5-0469-4627-a71f-13f334a5ebb6","version":2,"state":"succeeded","created_at":1798792292.090431,"changed_at":1798792292.1115892,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"332c1853dea12c9942cce37ea225d4ef","workflow":"global-intent","step":"march","position":1,"upstream":"shop","route":"invoice","method":"POST","path":"","key":"1486d8b29274dd87b42c42d7f1c71fc0cd0d638d1fd0bdcd8d507db726ce679c","fingerprint":"9a87d520f10e9a775e7b35c136a5a181","key_headers":{"x-account":"aa354c98734385494015c01ac4ac03d5"},"arguments":"fe08618e7f5310152d1e3e1896acf8aa","intent":"644a15f436beee964f23aa0d60214429","held_intent":"644a15f436beee964f23aa0d60214429","target":"1a480112b0e73e89fa7c21db29ef013d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"f0fec0b5-0469-4627-a71f-13f334a5ebb6/1","request_bytes":37,"response_bytes":60,"response_payload":"f0fec0b5-0469-4627-a71f-13f334a5ebb6/2","response_status":200,"response_sha256":"28caedeb3c5615ffe1cd3cdc251c09c1d80750ddc26df2dac4fde580afb1eb64","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.090431,"last_heard":1,"quiet_from":1798792280.564973,"retained_from":1798792292.1115892,"private":"4csCItzkQicZtBWCN5vHA7/lrKuLEbQW6SerEvsIAvZZEo+iWf4DRjomnfr9emPjr9IQUyh7FLleM57yYdVwU9xvJDct9UCkslHTrnSbjm93BGfq4lMqYFVDh/xtPkf/hOgXNgCF6IaMCFs="}');
INSERT INTO public.onceward_operations VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49', 2, 'succeeded', false, 1798792292.131027, 1798792292.1344643, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 2, 'shop', 'switch', '0b75e97d0b5d0760aa8719f6fae0226ec9717c59ad5aaba0645107525914b419', 'e06cd9f4210496f346a7b9e63c1fbbaf', '8be174ce7faacb27ac655ff742fa4c76', NULL, NULL, NULL, NULL, NULL, 1798792292.1344643, '{"id":"dfd10c42-19f6-4714-a1f7-bdf42726dd49","version":2,"state":"succeeded","created_at":1798792292.131027,"changed_at":1798792292.1344643,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":2,"upstream":"shop","route":"switch","method":"POST","path":"","key":"0b75e97d0b5d0760aa8719f6fae0226ec9717c59ad5aaba0645107525914b419","fingerprint":"e06cd9f4210496f346a7b9e63c1fbbaf","arguments":"4340cd0fca114ffe6cfacc2352347f19","intent":"8be174ce7faacb27ac655ff742fa4c76","held_intent":"8be174ce7faacb27ac655ff742fa4c76","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"dfd10c42-19f6-4714-a1f7-bdf42726dd49/1","request_bytes":15,"response_bytes":58,"response_payload":"dfd10c42-19f6-4714-a1f7-bdf42726dd49/2","response_status":200,"response_sha256":"d073a84cd9eab53e6814ee392f7f0e20132ba84b5eeefaa5567620f6a59fe32c","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.131027,"last_heard":1,"quiet_from":1798792280.5878482,"retained_from":1798792292.1344643,"private":"4csCIufkDWOApT7GQVVmeRTPCDIrIvhXoJve+S+kFBtnT50WlggRAM2fzKQXAJqUvYTvXx5PTNvqNW7uIaRNC5UtK+ohIuesI4x6cEMuJ9lf/+nrwFfCqJK8FVZTVlI7I/nemVLm+A=="}');
INSERT INTO public.onceward_operations VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53', 3, 'succeeded', false, 1798792292.120259, 1798792292.1259608, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 1, 'shop', 'switch', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.1259608, '{"id":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53","version":3,"state":"succeeded","created_at":1798792292.120259,"changed_at":1798792292.1259608,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":1,"upstream":"shop","route":"switch","method":"POST","path":"","key":null,"arguments":"83908dbaf785437af68453ab53b68ed9","intent":"f76fd58ccd796f51ae2d8a03f1041eff","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/1","request_bytes":16,"response_bytes":60,"response_payload":"bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/2","response_status":200,"response_sha256":"9c5642a90f9a97c83f579f8ecdd6ca37660197aa44d5ebd0ee27b537a30ea126","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.120259,"last_heard":1,"quiet_from":1798792280.5793447,"retained_from":1798792292.1259608,"private":"4csCIiAVQZzqX2V0b1rb5/PstX7/qIDsFSgoftQ/OyNrIr4V9TpQgu8ft30DNhAxHhxmOyAfttqJsHW7/oD7aUgk9HQr/lONHK8IbdZzSnMMxn/AgkJpaSFr4zFZC88i8ks8GuBIKQ=="}');
INSERT INTO public.onceward_operations VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b', 2, 'succeeded', false, 1798792292.139461, 1798792292.145638, '', 'ea34ca0e7540a359b7f1bc4bdbd6ef8e', 3, 'shop', 'switch', '8a8d8ef840911172d6b0dbe4465e92899606becbd514ea2e587c7827747caac5', 'ce502f3555259fad535863be806315f1', 'f76fd58ccd796f51ae2d8a03f1041eff', NULL, NULL, NULL, NULL, NULL, 1798792292.145638, '{"id":"d1cf77bf-1247-489e-b1cb-75ca256b763b","version":2,"state":"succeeded","created_at":1798792292.139461,"changed_at":1798792292.145638,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","workflow":"consecutive","step":null,"position":3,"upstream":"shop","route":"switch","method":"POST","path":"","key":"8a8d8ef840911172d6b0dbe4465e92899606becbd514ea2e587c7827747caac5","generation":1,"fingerprint":"ce502f3555259fad535863be806315f1","arguments":"83908dbaf785437af68453ab53b68ed9","intent":"f76fd58ccd796f51ae2d8a03f1041eff","held_intent":"f76fd58ccd796f51ae2d8a03f1041eff","target":"374aff40b2c417a0670fe82cd9009835","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"d1cf77bf-1247-489e-b1cb-75ca256b763b/1","request_bytes":16,"response_bytes":60,"response_payload":"d1cf77bf-1247-489e-b1cb-75ca256b763b/2","response_status":200,"response_sha256":"48c61550ef8a19c574dcc3ea32bc87cad63ccb7b9e3c8063137cb6a64da15f0d","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.139461,"last_heard":1,"quiet_from":1798792280.599022,"retained_from":1798792292.145638,"private":"4csCIgyWykifgaPH681GB38zwPk/bLzT4ioyL1Alwl7TU5luSbBdNnfh4O4nr5rWeiuKz5PVZDFzlSRz41/1HvJ6k+SJXedhgpGC4vsqqYYFbIz8UFe0gk+Vorj4iRdmZWAmMtetiA=="}');
INSERT INTO public.onceward_operations VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 2, 'succeeded', false, 1798792292.15254, 1798792292.1565661, '', 'b922b6f0b594354ab4aef081fb1a849a', 1, 'own', NULL, '9bc70b0926e15a714766e59c77cd50c2c5b1d870310c8b2bf6c8499945049025', '09ea154a03277b9a3a82535e3cb57e4f', 'c0a699f52dd4a6d6a08940348b9c8f22', NULL, NULL, NULL, NULL, NULL, 1798792292.1565661, '{"id":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708","version":2,"state":"succeeded","created_at":1798792292.15254,"changed_at":1798792292.1565661,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"b922b6f0b594354ab4aef081fb1a849a","workflow":"own-credential","step":"lamp","position":1,"upstream":"own","route":null,"method":"POST","path":"","key":"9bc70b0926e15a714766e59c77cd50c2c5b1d870310c8b2bf6c8499945049025","fingerprint":"09ea154a03277b9a3a82535e3cb57e4f","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"c0a699f52dd4a6d6a08940348b9c8f22","held_intent":"c0a699f52dd4a6d6a08940348b9c8f22","target":"1f00db05e694efa3678e7caefb3fb06e","credential":"45c6579ca2c5968af15d6d196bb10fa7f33911a08a6d31ffa55869cbcb955e14","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/1","request_bytes":15,"response_bytes":58,"response_payload":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/2","response_status":200,"response_sha256":"be032a4e626b33aa031eda6682e632fcd7ebb9b01f8b087f51c17bb80ccb22ea","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.15254,"last_heard":1,"quiet_from":1798792280.60995,"retained_from":1798792292.1565661,"private":"4csCIuiswSLGMniNrmvAZD1jWn+jvYNjzUAzRKfPqLLgzUDVwTKNr8DhdRnFBON4NSBIVfgq08ynA2J6en3/HuVo2XjQ6QxvFN9ryzd6pL1QACS1AKOeeCBwcYNODSEo/vtSVWTuasmdJA=="}');
INSERT INTO public.onceward_operations VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 2, 'succeeded', false, 1798792292.287679, 1798792292.2912843, '', 'c61e45b81fa31acc14d605d49aea4a50', 1, 'shop', 'stock', '4a38148e5d719532c13a26df57a0e81703b1b7896a0062588fde55543958b3e8', 'ecbd3268e40cc0ea5cacbb194230a74c', '0fded919a198a422c09ce3c790293f3e', NULL, NULL, NULL, NULL, NULL, 1798792292.2912843, '{"id":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff","version":2,"state":"succeeded","created_at":1798792292.287679,"changed_at":1798792292.2912843,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"c61e45b81fa31acc14d605d49aea4a50","workflow":"old-value","step":"blue","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"4a38148e5d719532c13a26df57a0e81703b1b7896a0062588fde55543958b3e8","fingerprint":"ecbd3268e40cc0ea5cacbb194230a74c","arguments":"7ac7e75943be1eb9cc8eb76648c79b3b","intent":"0fded919a198a422c09ce3c790293f3e","held_intent":"0fded919a198a422c09ce3c790293f3e","target":"d554082fcb82989442566b32d4075cff","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff/1","request_bytes":15,"response_bytes":58,"response_payload":"9f0f3ca3-a98e-4ada-ab0a-88c10197feff/2","response_status":200,"response_sha256":"85e58d8b6dc489530cef4e591fdf1cddf5f9aecd705f164124c45104333420f2","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792292.287679,"last_heard":1,"quiet_from":1798792280.7446682,"retained_from":1798792292.2912843,"private":"4csCInKnRmTHg95tdS7masBjM8T8KrHwVRqwGlmsgwiLNBMjIn+zZ4ZRVPF2pjDoeOVQIG4sYwkYNR0snLVY8OWo1Nt7AJa6GJg3EKaeRJkoXTgO7BuxasvjlHA6xm9hRm42ag=="}');
INSERT INTO public.onceward_operations VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee', 2, 'succeeded', false, 1798792292.161866, 1798792292.1678188, '', '2e33ed4ad10b5fcc457fa386d7e0fc5e', 1, 'shop', 'tip', '8c9c273172c78b5f5526bf185cbcf7f9de0b865e8ba0382363c1de989990fd16', '331faab90b120a587b4f8fddca5e7cbe', 'e4a786f1724cf6d9bb03997d7eb400ab', NULL, NULL, NULL, NULL, NULL, 1798792292.1678188, '{"id":"b30063e5-9d0b-4397-8557-0e9c033c7dee","version":2,"state":"succeeded","created_at":1798792292.161866,"changed_at":1798792292.1678188,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"2e33ed4ad10b5fcc457fa386d7e0fc5e","workflow":"budget","step":"a","position":1,"upstream":"shop","route":"tip","method":"POST","path":"","key":"8c9c273172c78b5f5526bf185cbcf7f9de0b865e8ba0382363c1de989990fd16","fingerprint":"331faab90b120a587b4f8fddca5e7cbe","arguments":"39fb11f0c5b6a0bae652d316fcf5db04","intent":"e4a786f1724cf6d9bb03997d7eb400ab","held_intent":"e4a786f1724cf6d9bb03997d7eb400ab","target":"90dffad7d8de9e967a2dcb28d1890790","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"b30063e5-9d0b-4397-8557-0e9c033c7dee/1","request_bytes":26,"response_bytes":52,"response_payload":"b30063e5-9d0b-4397-8557-0e9c033c7dee/2","response_status":200,"response_sha256":"76dc35a81294e9c4fdd5a02b27db583810c3f4797005e2fe4b8c32e350b769d3","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.161866,"last_heard":1,"quiet_from":1798792280.6212027,"retained_from":1798792292.1678188,"private":"4csCIhw9ktT7SuIjxmnY/kuTiWcuMU1SdJ5lP17njF5/OP7woUS80tEYU90oxnxaX1Jjpz8JA5ZovW82PEpvO1M/aMRJrQlRx4Ypv0e9vXlgfflK8y+ZOLzuoCnhLq9u4Mh2LJHW+GcWy3c15LXLu8a9OVIqV01KYEQCKMtM5Trf828wgBHjrR56T9jofsYyUILR/ScLZvCHaqwHPUfSQnnhfMOba5D18ufAlup/lLU="}');
INSERT INTO public.onceward_operations VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313', 2, 'succeeded', false, 1798792292.176382, 1798792292.184656, '', '502194462bd6231f2f203bce87269c77', 1, 'shop', 'gift', '068df77c9c01e53180fde0f4db44f461ba70df052c776fc22f4f0e574fc160d9', '6016ea133d0996e38665baa3c0368d25', '909fb0f6ccbf2cccab802a6e594a6427', NULL, NULL, NULL, NULL, NULL, 1798792292.184656, '{"id":"d68e3485-be36-4c92-b4c4-fe63664d4313","version":2,"state":"succeeded","created_at":1798792292.176382,"changed_at":1798792292.184656,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"502194462bd6231f2f203bce87269c77","workflow":"budget-over-time","step":"a","position":1,"upstream":"shop","route":"gift","method":"POST","path":"","key":"068df77c9c01e53180fde0f4db44f461ba70df052c776fc22f4f0e574fc160d9","fingerprint":"6016ea133d0996e38665baa3c0368d25","arguments":"c7114b6f61ce67c69ad41512a37e22e5","intent":"909fb0f6ccbf2cccab802a6e594a6427","held_intent":"909fb0f6ccbf2cccab802a6e594a6427","target":"33d44907db5c084e021c09e1404e0f0a","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"d68e3485-be36-4c92-b4c4-fe63664d4313/1","request_bytes":24,"response_bytes":52,"response_payload":"d68e3485-be36-4c92-b4c4-fe63664d4313/2","response_status":200,"response_sha256":"1b045b480e0933f2de30f746b7bdc4a833d8789b401361145fc5064f5be78614","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.176382,"last_heard":1,"quiet_from":1798792280.6380398,"retained_from":1798792292.184656,"private":"4csCIpAPZ/O6nXBXcQAoi8iQIMOWVqe31DsEO0G6TotOuFvYtUclTeHfmFvmI7nfaT0p+xGvjMa+uZ0Amm0NAMOz35/3HIxTXsP71YgY5BoodhxkqRJLv0aDXg6tqqgreYGJ1vMlv//C8dPCwL/kTG5APCvHAVx9g83BVWuVGC3lc2m7Mwte7atRO06Yd5IY2S72iyGrYekfZ93iQPNOO0bmlxgLNACV1Nv++r/dskmEYIq5jr7eay1cw6nf7Qjc+fwi4Ehd0a7nZUo1"}');
INSERT INTO public.onceward_operations VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329', 2, 'succeeded', false, 1798792292.191151, 1798792292.2014349, '', '521c4e74da755dd8fda9017132e21f86', 1, 'shop', 'stock', 'b035d033296eeecf374d51a2047fcb451bf831abb3c336d293745e873433f33e', '7870edfd39a6e9f4e3f1ce94d06afc8a', 'cbb5e40116daa8e2d0179c1eec31c1f3', NULL, NULL, NULL, NULL, NULL, 1798792292.2014349, '{"id":"c7baa7f3-8246-4f41-8c0a-6950cf80e329","version":2,"state":"succeeded","created_at":1798792292.191151,"changed_at":1798792292.2014349,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"521c4e74da755dd8fda9017132e21f86","workflow":"order","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"b035d033296eeecf374d51a2047fcb451bf831abb3c336d293745e873433f33e","fingerprint":"7870edfd39a6e9f4e3f1ce94d06afc8a","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"cbb5e40116daa8e2d0179c1eec31c1f3","held_intent":"cbb5e40116daa8e2d0179c1eec31c1f3","target":"3c85bd62674760a80402f80c27fb8d0e","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"c7baa7f3-8246-4f41-8c0a-6950cf80e329/1","request_bytes":15,"response_bytes":58,"response_payload":"c7baa7f3-8246-4f41-8c0a-6950cf80e329/2","response_status":200,"response_sha256":"6c5652479f4ddde64703c3044c25f012f107203d34ef781acb8ab3699feced22","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","sequence":1,"attempts":1,"first_attempt":1,"sent_at":1798792292.191151,"last_heard":1,"quiet_from":1798792280.6548188,"retained_from":1798792292.2014349,"private":"4csCIozStCTtWpllLh252XH+GVn8Kwd1vN3GiiJm0cRNZvVpCApPpkl15jcLf2FKZSTauFAxLfdQUGFjRTfGnqCEubgBcAjCUSXRmWMhdrHccBsS4W5Vg6o6HCr8mCQQ"}');
INSERT INTO public.onceward_operations VALUES ('6f5249da-987e-4b78-960c-211657d40f7c', 2, 'succeeded', false, 1798792292.207036, 1798792292.2105827, '', '521c4e74da755dd8fda9017132e21f86', 2, 'shop', 'parcel', '43ec1eceb6a8ea75770e5dd1a4dbb7bc5491dfbf6ca216d33fe1a25163dd6d7d', '34081626bee0b6e12265d26766fe26bc', '346d576fb63ed49d4e859ff093d5ba6d', NULL, NULL, NULL, NULL, NULL, 1798792292.2105827, '{"id":"6f5249da-987e-4b78-960c-211657d40f7c","version":2,"state":"succeeded","created_at":1798792292.207036,"changed_at":1798792292.2105827,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"521c4e74da755dd8fda9017132e21f86","workflow":"order","step":"box","position":2,"upstream":"shop","route":"parcel","method":"POST","path":"","key":"43ec1eceb6a8ea75770e5dd1a4dbb7bc5491dfbf6ca216d33fe1a25163dd6d7d","fingerprint":"34081626bee0b6e12265d26766fe26bc","arguments":"81e1a8aec5cd6bbd99203ab110080fdd","intent":"346d576fb63ed49d4e859ff093d5ba6d","held_intent":"346d576fb63ed49d4e859ff093d5ba6d","target":"e1605112e84c9e1a23f937de8b925bf8","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"6f5249da-987e-4b78-960c-211657d40f7c/1","request_bytes":40,"response_bytes":56,"response_payload":"6f5249da-987e-4b78-960c-211657d40f7c/2","response_status":200,"response_sha256":"ccd8cdf39b8defdeb684dc4877a728393f94550c269eee348495bd794010ee97","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/db8ff7aebe9b196361db14fe0fb8e271","sequence":2,"attempts":1,"first_attempt":1,"sent_at":1798792292.207036,"last_heard":1,"quiet_from":1798792280.6639667,"retained_from":1798792292.2105827,"private":"4csCIsWSBpKXiG7eFZqD45KbN12ug2MvAUJK9FydSnMZ5pUKpgHN4LUFrIdG8fqdVRFAtoXGRMGXDz2qlKfAHOeqa45Lbv8C8A/PaLhSkx62fseE99Q74dnxVDATTgboOY0="}');
INSERT INTO public.onceward_operations VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c', 2, 'succeeded', false, 1798792292.29924, 1798792292.303175, '', 'c61e45b81fa31acc14d605d49aea4a50', 2, 'shop', 'setting', '3ba7b893cc5469335b37a424e9840a9e098b85868249675b9b710ee620436d02', 'dcdfbe213b1ab52532496de4d388f30a', 'e7f8224a599da78e92dcf8e75faa2f06', NULL, NULL, NULL, NULL, NULL, 1798792292.303175, '{"id":"64541dd0-e970-4b7e-9837-e106cb67074c","version":2,"state":"succeeded","created_at":1798792292.29924,"changed_at":1798792292.303175,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"c61e45b81fa31acc14d605d49aea4a50","workflow":"old-value","step":"red","position":2,"upstream":"shop","route":"setting","method":"PUT","path":"","key":"3ba7b893cc5469335b37a424e9840a9e098b85868249675b9b710ee620436d02","fingerprint":"dcdfbe213b1ab52532496de4d388f30a","arguments":"4d6efc0bc6ca9d72761ab31eaaf3d7da","intent":"e7f8224a599da78e92dcf8e75faa2f06","held_intent":"e7f8224a599da78e92dcf8e75faa2f06","target":"21f11213c27ed4db998609b14c2f75ea","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":3,"request_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/1","request_bytes":14,"response_bytes":56,"response_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/3","response_status":200,"response_sha256":"3b0fff91183254cb36b0eab398439cfb871ed18f5010f4f907eac579e14e00bb","before_payload":"64541dd0-e970-4b7e-9837-e106cb67074c/2","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/cb15a39507148f4f5184471e5172dffa","attempts":1,"first_attempt":1,"sent_at":1798792292.29924,"last_heard":1,"quiet_from":1798792280.756559,"retained_from":1798792292.303175,"private":"4csCIh0rYFLmkzvRjJQbJa4pcIbq2GWBu1WQi1WN1PUYrWq8o16WeLxXQV55Ky+zYqoRh5y7bxfTrT+pZhpOAWByocRVwin/Q7RHQkKvq30tLM65O9jnS9rnFjSaCcxDthBWy++z"}');
INSERT INTO public.onceward_operations VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387', 2, 'unknown', true, 1798792292.222463, 1798792292.23113, '', '863d829c999b36f7602786ff6eec5640', 1, 'fragile', NULL, 'da00a264cca958d69d1aa21fbb77dd3b94e4a9b7387254a2bcaba7f250d52614', '1ad5f1a9d0a6846317e9a2fbe1102116', '836087f87547c61843d42b2ac26c6ccf', NULL, NULL, NULL, 'ff4165aa0a4bbee924aafdb583e27a1c', NULL, NULL, '{"id":"df2a20d5-0cca-4d20-88bb-ac424bcf9387","version":2,"state":"unknown","needs_review":true,"created_at":1798792292.222463,"changed_at":1798792292.23113,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"863d829c999b36f7602786ff6eec5640","workflow":"breaker","step":"a","position":1,"upstream":"fragile","route":null,"method":"POST","path":"","key":"da00a264cca958d69d1aa21fbb77dd3b94e4a9b7387254a2bcaba7f250d52614","fingerprint":"1ad5f1a9d0a6846317e9a2fbe1102116","arguments":"932f67226c9ab8bb5a36cfdfbfda8c66","intent":"836087f87547c61843d42b2ac26c6ccf","held_intent":"836087f87547c61843d42b2ac26c6ccf","target":"ff4165aa0a4bbee924aafdb583e27a1c","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"df2a20d5-0cca-4d20-88bb-ac424bcf9387/1","request_bytes":12,"response_bytes":15,"response_payload":"df2a20d5-0cca-4d20-88bb-ac424bcf9387/2","response_status":500,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":30.0,"give_up_after_s":86400.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.222463,"last_heard":1,"quiet_from":1798792280.6845138,"backoff_s":0.25437759107710506,"retry_at":1798792292.4855075,"give_up_at":1798878692.23113,"open_target":"ff4165aa0a4bbee924aafdb583e27a1c","private":"4csCIq7TUggbhF1OCcngqoKK2fuRpGmZHU3kSAreS4c3HJvcwFeoHwxymYVzY5fncXV5EX73ynTLlUdAsgHWgwBl1NIvIKzbusp4erFO2FH/2gwKcbJerAJKq+3dN56J3gnaBZtHMY43gyKm7fOKQl32gSZqs4q1+inw7Dfp89xhtSzh20byBYs6P6zQMf0YijCHzSc="}');
INSERT INTO public.onceward_operations VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4', 2, 'succeeded', false, 1798792292.266377, 1798792292.269692, '', 'bf61a1dcfe8ef96b6941809b7664d217', 1, 'shop', 'card', 'fe85893652022d049a47672aef5ab6f45387affa25ed55d404c9330cba32030e', 'f11d19f53b6797c0602b0a9f99e5e87a', '713d6f83117f4f489212ae18cd708d97', NULL, NULL, NULL, NULL, NULL, 1798792292.269692, '{"id":"0f94cb8b-9eb0-4125-808f-f89b511f88d4","version":2,"state":"succeeded","created_at":1798792292.266377,"changed_at":1798792292.269692,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"bf61a1dcfe8ef96b6941809b7664d217","workflow":"open","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"fe85893652022d049a47672aef5ab6f45387affa25ed55d404c9330cba32030e","fingerprint":"f11d19f53b6797c0602b0a9f99e5e87a","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"713d6f83117f4f489212ae18cd708d97","held_intent":"713d6f83117f4f489212ae18cd708d97","target":"2411e8e8e832194758964502ff1ee038","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"0f94cb8b-9eb0-4125-808f-f89b511f88d4/1","request_bytes":15,"response_bytes":58,"response_payload":"0f94cb8b-9eb0-4125-808f-f89b511f88d4/2","response_status":200,"response_sha256":"3fa87284bcb97e870c5cb831765c750b99fc01e25313ce2ca07ff5b10e6edabf","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798792292.266377,"last_heard":1,"quiet_from":1798792280.7230759,"retained_from":1798792292.269692,"private":"4csCIiN1WKR7+UOKgVZp5Ae9Ce+xhzuu/p3sHy3mTpP83pLcyr428YdxEpSy1Ku4epHjpol0bKRXe4RXJx8u4f2hiw1D5k+z6n3mAcX2KeB+nCXUNVN9/0EyQoMlQ58="}');
INSERT INTO public.onceward_operations VALUES ('acf6f300-8562-49e5-911f-af6401ec78d6', 1, 'queued', false, 1798792292.27448, 1798792292.27448, '', 'bf61a1dcfe8ef96b6941809b7664d217', 2, 'shop', 'receipt', 'd773b67ee2087739d12b82b8a77b798a998e2617d350dbd696967d41580d3f3f', 'eed031d8582853032c9148431cd60073', '83ebd83268d032b80d653934dc947a23', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"acf6f300-8562-49e5-911f-af6401ec78d6","version":1,"state":"queued","created_at":1798792292.27448,"changed_at":1798792292.27448,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"bf61a1dcfe8ef96b6941809b7664d217","workflow":"open","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"d773b67ee2087739d12b82b8a77b798a998e2617d350dbd696967d41580d3f3f","fingerprint":"eed031d8582853032c9148431cd60073","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"83ebd83268d032b80d653934dc947a23","held_intent":"83ebd83268d032b80d653934dc947a23","target":"2bc726834db64bbbaacae794569afcda","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"acf6f300-8562-49e5-911f-af6401ec78d6/1","request_bytes":17,"delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"held":true,"retry_at":1798792292.27448,"private":"4csCIu3qM1W5Wl79l15iwP7w96guQYMxCNpbxPoTn4yYXbldJKM+F4B6ALNNRSdTK3keyNxFS/E6aA=="}');
INSERT INTO public.onceward_operations VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a', 2, 'succeeded', false, 1798792292.279392, 1798792292.282737, '', '994d24b44fd0b01b9f41460054855818', 1, 'shop', 'seat', 'ede42ca5370c0687c866f600578b1ecd26688bee00efecef9314423ec5d0c848', '5a960e5dedca50d15b342764a1111cf1', 'f53113c84ee7e24f1dff1471040edbd2', NULL, NULL, NULL, NULL, NULL, 1798792292.282737, '{"id":"410400cf-dbab-4dab-bba5-2dd113e3924a","version":2,"state":"succeeded","created_at":1798792292.279392,"changed_at":1798792292.282737,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"994d24b44fd0b01b9f41460054855818","workflow":"reservation","step":"aisle","position":1,"upstream":"shop","route":"seat","method":"POST","path":"","key":"ede42ca5370c0687c866f600578b1ecd26688bee00efecef9314423ec5d0c848","fingerprint":"5a960e5dedca50d15b342764a1111cf1","arguments":"5d12e5476f339b61704acb6c93b18241","intent":"f53113c84ee7e24f1dff1471040edbd2","held_intent":"f53113c84ee7e24f1dff1471040edbd2","target":"fda3e287867c10e76854508a65e593e5","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"410400cf-dbab-4dab-bba5-2dd113e3924a/1","request_bytes":16,"response_bytes":60,"response_payload":"410400cf-dbab-4dab-bba5-2dd113e3924a/2","response_status":200,"response_sha256":"b60be9a2dd5d556beb64c6e6787480563fd130a542bd45ede1346f2cd22d1fb0","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/aefa2948bab09da35b9fcfcf82c5dc8f","attempts":1,"first_attempt":1,"sent_at":1798792292.279392,"last_heard":1,"quiet_from":1798792280.736121,"retained_from":1798792292.282737,"private":"4csCIlb1ow9Jo2PcqLxW6jBJ0P5EqqZ6WFC6wmdz0JcXQRByZLQ0+uVKRKPH4sy34/XS0wsUfDGwg470cMoLo2lZCJOwqCMEi9+T4hGHjVctOdhDAfnx21ML0wkKFUfR6c02rbxy"}');
INSERT INTO public.onceward_operations VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af', 2, 'succeeded', false, 1798792292.310134, 1798792292.3202865, '', '352e723cc9e8cf0bd835040aecf18951', 1, 'shop', 'stock', '2898d13cdabe20c9ce22a2b13054feb345063c053dd3e750365e6042af69e955', '69514a2499fa628c9be650422e2a3484', '70cc3d49e51d1a425a487c450e3386a4', NULL, NULL, NULL, NULL, NULL, 1798792292.3202865, '{"id":"a7c692bc-5ef2-484a-bd1d-68c7175d40af","version":2,"state":"succeeded","created_at":1798792292.310134,"changed_at":1798792292.3202865,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"352e723cc9e8cf0bd835040aecf18951","workflow":"children","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"2898d13cdabe20c9ce22a2b13054feb345063c053dd3e750365e6042af69e955","fingerprint":"69514a2499fa628c9be650422e2a3484","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"70cc3d49e51d1a425a487c450e3386a4","held_intent":"70cc3d49e51d1a425a487c450e3386a4","target":"3e98e5fb4442dddbe3899c5101e167fc","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"a7c692bc-5ef2-484a-bd1d-68c7175d40af/1","request_bytes":15,"response_bytes":58,"response_payload":"a7c692bc-5ef2-484a-bd1d-68c7175d40af/2","response_status":200,"response_sha256":"f04eb6520f404399df300efadcf9090ddc56cf7f631a202a0d665da6028b045c","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792292.310134,"last_heard":1,"quiet_from":1798792280.7736704,"retained_from":1798792292.3202865,"private":"4csCIhjiMlcqFHcybN0SQBZAcA9TrAlkFz398yIIUDMdNnSn3YxmBExp7U8FvvQXLl9OtFKRddgmGPTtVOaw/PrJoC5y3K/7T7sIZ1+dayEuyp9qheTkjIemkGmV6v5lxZfJ"}');
INSERT INTO public.onceward_operations VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 2, 'succeeded', false, 1798792292.327763, 1798792292.3345, '', '3128b76d42a2a4ee910c7eb883e5cdc3', 1, 'shop', 'card', '842195ed62d4c08bc7b53a92225a402891e1632eda6a54096855b80f7931eff5', 'a28c4f2ab0cdd00dc03fefd7d357bd11', 'd290968e4273b0984966aadb6096a645', NULL, NULL, NULL, NULL, NULL, 1798792292.3345, '{"id":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9","version":2,"state":"succeeded","created_at":1798792292.327763,"changed_at":1798792292.3345,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"3128b76d42a2a4ee910c7eb883e5cdc3","workflow":"children/child","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"842195ed62d4c08bc7b53a92225a402891e1632eda6a54096855b80f7931eff5","fingerprint":"a28c4f2ab0cdd00dc03fefd7d357bd11","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"d290968e4273b0984966aadb6096a645","held_intent":"d290968e4273b0984966aadb6096a645","target":"d03b21fa9133e3161810e541eeecc70b","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/1","request_bytes":15,"response_bytes":58,"response_payload":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/2","response_status":200,"response_sha256":"f2d3f88282314cebda08ba7af7c239eae510a0f0e74ecfe74232d2191212ce2a","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798792292.327763,"last_heard":1,"quiet_from":1798792280.787884,"retained_from":1798792292.3345,"private":"4csCIjZKTb1zp41xkTyhJMN7fMPkNqh4tIeHuwYu+nF8xZnKLigqt8Gqjvt5ub+FMtQI+y97FAJkSR45a6dejB428/1dDOSq8z/myiLDPuI24SWX1naHT2Yabncr54fURSev"}');
INSERT INTO public.onceward_operations VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 2, 'succeeded', false, 1798792292.358929, 1798792292.3631806, '', '352e723cc9e8cf0bd835040aecf18951', 2, 'shop', 'stock', '1ba91369396e54fdf6aa69a302851bf5c9865b27f3578abcf4e86cef4b7acb03', 'a851e8456b61d0184eb6cf5821eef86c', '131f41129e1b8935edc75e9db8d5f5fd', NULL, NULL, NULL, NULL, NULL, 1798792292.3631806, '{"id":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d","version":2,"state":"succeeded","created_at":1798792292.358929,"changed_at":1798792292.3631806,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"352e723cc9e8cf0bd835040aecf18951","workflow":"children","step":"desk","position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"1ba91369396e54fdf6aa69a302851bf5c9865b27f3578abcf4e86cef4b7acb03","fingerprint":"a851e8456b61d0184eb6cf5821eef86c","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"131f41129e1b8935edc75e9db8d5f5fd","held_intent":"131f41129e1b8935edc75e9db8d5f5fd","target":"3e98e5fb4442dddbe3899c5101e167fc","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d/1","request_bytes":15,"response_bytes":58,"response_payload":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d/2","response_status":200,"response_sha256":"66688c2e696ea5a52562072f16dda4430105a585c608f6707a312287fc2bddec","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792292.358929,"last_heard":1,"quiet_from":1798792280.8165646,"retained_from":1798792292.3631806,"private":"4csCIrVXb9ZZPGq1cvqs/wKRXAVqXlHtyl4/CFa5EwYyOwRdNoBcdPJrtk/UdrVzUgZLJ13k4D1OviG2jssGX9AzuzFxZ+xBqZbXsO/nmey7gCxodZmkzyTbixV2yS5X2nyf"}');
INSERT INTO public.onceward_operations VALUES ('11fff428-8f4f-4570-b944-c04a034131f4', 2, 'succeeded', false, 1798792292.376205, 1798792292.3820717, '', 'b59c3901ba658a5b07552ab162237e83', 1, 'shop', 'stock', 'd7c2ae65df4eaba81ac0539415aceca8339944f3026d79c0cfdf55c74a1a5653', '8fa5af9f8912e404f87c82df0ec8a1af', 'a27938ec180fe380285d0a833fb740fd', NULL, NULL, NULL, NULL, NULL, 1798792292.3820717, '{"id":"11fff428-8f4f-4570-b944-c04a034131f4","version":2,"state":"succeeded","created_at":1798792292.376205,"changed_at":1798792292.3820717,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"b59c3901ba658a5b07552ab162237e83","workflow":"restrictions","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"d7c2ae65df4eaba81ac0539415aceca8339944f3026d79c0cfdf55c74a1a5653","fingerprint":"8fa5af9f8912e404f87c82df0ec8a1af","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"a27938ec180fe380285d0a833fb740fd","held_intent":"a27938ec180fe380285d0a833fb740fd","target":"2536bf28ed786ca4e65c9eedcb14c585","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"11fff428-8f4f-4570-b944-c04a034131f4/1","request_bytes":15,"response_bytes":58,"response_payload":"11fff428-8f4f-4570-b944-c04a034131f4/2","response_status":200,"response_sha256":"e14e63c60d6ed20d8aba55c02309bdf812bd682555d257f6a7d1e5ece9b8f68c","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792292.376205,"last_heard":1,"quiet_from":1798792280.8354557,"retained_from":1798792292.3820717,"private":"4csCIrvWHUv/F2jqwZ7PbEkINEvfnBTY5Pv9+BKVazKKJ4JIvKPYG1Y9ynhWKth/adHuEa2c0XQ0fwTFNei9fikp8yMcn/fNlJZIHlnc5kC72lg7CIe9JUm1qMbceJoaaKHq0jFlWw=="}');
INSERT INTO public.onceward_operations VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 2, 'succeeded', false, 1798792292.392909, 1798792292.3972108, '', '3c58fe9ef34c4ef1d1674f6699398bdd', 1, 'shop', NULL, '27e205b1cb19ee08aa16b2011a2ca1ba18a5f9c9a542f91600800bf22fb5964c', '0a87f8fbe152d3638fb1d7a042367baf', 'e92225a785f362f95e53791ace91801d', NULL, NULL, NULL, NULL, NULL, 1798792292.3972108, '{"id":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0","version":2,"state":"succeeded","created_at":1798792292.392909,"changed_at":1798792292.3972108,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"3c58fe9ef34c4ef1d1674f6699398bdd","workflow":"pause","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"27e205b1cb19ee08aa16b2011a2ca1ba18a5f9c9a542f91600800bf22fb5964c","fingerprint":"0a87f8fbe152d3638fb1d7a042367baf","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"e92225a785f362f95e53791ace91801d","held_intent":"e92225a785f362f95e53791ace91801d","target":"5d7824764b9c3d467671f87830a4d92e","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0/1","request_bytes":15,"response_bytes":58,"response_payload":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0/2","response_status":200,"response_sha256":"edbd794a709b1ac1e991c67088f0db3f2b8cdb898437e50b8797ac5f40254ece","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.392909,"last_heard":1,"quiet_from":1798792280.8505948,"retained_from":1798792292.3972108,"private":"4csCInVTtQvaeDE+nnIEk5SJD+amqScdIbbM5PhcQHvaX+y00LMmqNv1aAYHanwxVMLAVnDVN/OcK6sNwGRmrUGjEzWOg3wnDEZRCjZai5b6OMgFj2ZphVh575fd8VQzuQ=="}');
INSERT INTO public.onceward_operations VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13', 3, 'succeeded', false, 1798792292.463978, 1798792292.479688, '', 'df799a5de6a022ff40a1f000c94becbd', 3, 'shop', 'capture', 'a4683345e2a2f3ee985abc958a4fea457cd0b34c720a395b04d6e42e46d76acd', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.479688, '{"id":"255d9e96-1423-48e7-beae-8ad43d897f13","version":3,"state":"succeeded","created_at":1798792292.463978,"changed_at":1798792292.479688,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":null,"position":3,"upstream":"shop","route":"capture","method":"POST","path":"","key":"a4683345e2a2f3ee985abc958a4fea457cd0b34c720a395b04d6e42e46d76acd","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"d2736b6a6a763fd1f494c1ee0e70c49a","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"255d9e96-1423-48e7-beae-8ad43d897f13/1","response_bytes":57,"response_payload":"255d9e96-1423-48e7-beae-8ad43d897f13/2","response_status":200,"response_sha256":"f36fd85086016cf53481a3b1e9f53d42c68a22c691d90f4edf8b4f75a0d15585","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4","attempts":1,"first_attempt":1,"sent_at":1798792292.472014,"last_heard":1,"quiet_from":1798792280.9330719,"retry_at":1798792292.463978,"retained_from":1798792292.479688,"private":"4csCIvbObtw31Fhv2STU/PuVBKegf7tpCdIEPCSypPo7ox/lwdbbyJah5xR0NsxoyEq0sVuxZW6H7IX0Jbc9Lmq1ZujS3xozMA5Tc6DPHEKICWAWo/S1VKFwWvAz6Px6kjgCzMaTYEvfldbuduA1i7Rrng=="}');
INSERT INTO public.onceward_operations VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512', 2, 'succeeded', false, 1798792292.414498, 1798792292.4182744, '', '02f921c714d752bf7582c0f261f0e39a', 1, 'shop', 'card', '95b307d3e1b69db3ddf1ce32e3bc1e036635a374d0dda55c3fb5280d87f3cfca', '648f8d8cd4137e21d07b67c9858dbc2a', '6dc7e745d7065754a5bd7d9e3fb3501a', NULL, NULL, NULL, NULL, NULL, 1798792292.4182744, '{"id":"eb671347-2bfd-4c52-94e1-d40260a4c512","version":2,"state":"succeeded","created_at":1798792292.414498,"changed_at":1798792292.4182744,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"02f921c714d752bf7582c0f261f0e39a","workflow":"commit-approval","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"95b307d3e1b69db3ddf1ce32e3bc1e036635a374d0dda55c3fb5280d87f3cfca","fingerprint":"648f8d8cd4137e21d07b67c9858dbc2a","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"6dc7e745d7065754a5bd7d9e3fb3501a","held_intent":"6dc7e745d7065754a5bd7d9e3fb3501a","target":"3c69a8aac4d170ffa48e0f47bdc9c3eb","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"eb671347-2bfd-4c52-94e1-d40260a4c512/1","request_bytes":15,"response_bytes":58,"response_payload":"eb671347-2bfd-4c52-94e1-d40260a4c512/2","response_status":200,"response_sha256":"96549a72cf043456468064e32f3082e3114f43a1d3afbf62077e85a5dcf0cbae","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","attempts":1,"first_attempt":1,"sent_at":1798792292.414498,"last_heard":1,"quiet_from":1798792280.8716583,"retained_from":1798792292.4182744,"private":"4csCIuVhoQsjx1RUrSrJrPOJ73k4SkmacZG7nXpbUnDECPQY8J0Sh7UBxo9my/fXZAOqsFcTcHMqM2nIQmS7IsYqzapdOfOxD4ziWfZmQWdNmXEgdcujhYQnSrN/XGqJ7Ptlyj9QTXMqmw=="}');
INSERT INTO public.onceward_operations VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 3, 'succeeded', false, 1798792292.438077, 1798792292.4421144, '', 'df799a5de6a022ff40a1f000c94becbd', 1, 'shop', 'card', '5cc98c2e9145d75f8e0326d5075690e15216f310b00ed424c46738f037be0e68', '714845dca1ab68f1a438fb9457075bb7', '2f718605289e5e47dbc6cee2bda233ea', NULL, NULL, NULL, NULL, NULL, 1798792292.4421144, '{"id":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4","version":3,"state":"succeeded","created_at":1798792292.438077,"changed_at":1798792292.4421144,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"5cc98c2e9145d75f8e0326d5075690e15216f310b00ed424c46738f037be0e68","fingerprint":"714845dca1ab68f1a438fb9457075bb7","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"2f718605289e5e47dbc6cee2bda233ea","held_intent":"2f718605289e5e47dbc6cee2bda233ea","target":"80d9ce71ec41ecdcf34bb748f84346fd","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/1","request_bytes":15,"response_bytes":58,"response_payload":"444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/2","response_status":200,"response_sha256":"58114d4b32003e95659539f68e4790a57f5f73a3f4c9845b6988c84e10e2bdc3","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"255d9e96-1423-48e7-beae-8ad43d897f13","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792292.438077,"last_heard":1,"quiet_from":1798792280.8954983,"retained_from":1798792292.4421144,"private":"4csCIkHUyVeBjd7oJLFXNirix63rEtLV+dKc9EGF5UlCU/NBv3QCNNQYcqQVk+B4aWTV5BuR+ZPdDHwDBjEGRgnWT3Szvgfxds6DMeVsbA5rnPLy+k82qCewDzsl8Y/JO+D43w=="}');
INSERT INTO public.onceward_operations VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac', 3, 'succeeded', false, 1798792292.517782, 1798792292.533245, '', '9f23994b2e8f52215f646cd427004b06', 2, 'shop', 'release', '20e31c3ed708e806e6a4e74ba50d163e261a88e76dc742f1b6af428cbd9027a9', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.533245, '{"id":"24b4b051-1fad-4ecf-b9fe-97249a4297ac","version":3,"state":"succeeded","created_at":1798792292.517782,"changed_at":1798792292.533245,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"9f23994b2e8f52215f646cd427004b06","workflow":"compensated","step":null,"position":2,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"20e31c3ed708e806e6a4e74ba50d163e261a88e76dc742f1b6af428cbd9027a9","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"16f57df9dc6bdbdaa3e81d22ac87e235","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"24b4b051-1fad-4ecf-b9fe-97249a4297ac/1","response_bytes":56,"response_payload":"24b4b051-1fad-4ecf-b9fe-97249a4297ac/2","response_status":200,"response_sha256":"fa0cb3c20099a5209bd802b185578f0059900603b0112fbda7575be56a99fbc5","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"b862e171-52e3-4ad8-8e9a-71159fda072b","attempts":1,"first_attempt":1,"sent_at":1798792292.525073,"last_heard":1,"quiet_from":1798792280.986629,"retry_at":1798792292.517782,"retained_from":1798792292.533245,"private":"4csCIkUfAsSyNBmA9ySyO/5Ni8xhWSJu5CjE3fwi/uEEL6RlzMVjEvdd99TBryggmhFd+jsSp4eRmys7S8W5/t7Kdu7cFSOZsDZmkHsQcfXSvAhMEt0DNCDrwB4Wa62/h36fX1euxj3HFC/dow=="}');
INSERT INTO public.onceward_operations VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b', 4, 'undone', false, 1798792292.504775, 1798792292.533245, '', '9f23994b2e8f52215f646cd427004b06', 1, 'shop', 'stock', '4ca5da1b8a536dc97416d0b87425d6d704ad8f2b9b4d736b27d44f0cf5ffe8f1', '79161a2ea70087ab24b2a438d867db2c', NULL, '24b4b051-1fad-4ecf-b9fe-97249a4297ac', NULL, NULL, NULL, NULL, 1798792292.533245, '{"id":"b862e171-52e3-4ad8-8e9a-71159fda072b","version":4,"state":"undone","created_at":1798792292.504775,"changed_at":1798792292.533245,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"9f23994b2e8f52215f646cd427004b06","workflow":"compensated","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"4ca5da1b8a536dc97416d0b87425d6d704ad8f2b9b4d736b27d44f0cf5ffe8f1","fingerprint":"79161a2ea70087ab24b2a438d867db2c","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"8ca2b8ce0bede5ad043487904ad7c504","target":"a3a6873efd78bd72c1523203be30075d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"b862e171-52e3-4ad8-8e9a-71159fda072b/1","request_bytes":15,"response_bytes":58,"response_payload":"b862e171-52e3-4ad8-8e9a-71159fda072b/2","response_status":200,"response_sha256":"9e0ffd257fe14b6c5b842bd9e36fb1e8a4b8f576339c28238b95ce03b2a65d12","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"24b4b051-1fad-4ecf-b9fe-97249a4297ac","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792292.504775,"last_heard":1,"quiet_from":1798792280.9620814,"retained_from":1798792292.533245,"private":"4csCIlZ9WUYSJdxyiK01RFhw0OGof5yxjOLikhwoiand2ibsUc3o88K2vCfhyXRjjK5QQh7+8nARMPfgGDUiklmSYd4DmHx166Fk309ZEdinBvVY727/Z2tj2B4K+akmyJntCXH4sP0FOtvmYVJBuWG72WJQ5WFAf9rwdej5ZYgZRIXu"}');
INSERT INTO public.onceward_operations VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc', 2, 'succeeded', false, 1798792292.635296, 1798792292.6425548, '', '652f02bb6d2fdc38f8fa9adfd40fc1c6', 1, 'shop', NULL, '04134ae010f741334619edb4f8203d57b21d7ae69356bb93a1c6a7a295869db9', '4929af3df6fd541575523dc61dfcdf71', '0af9c394c00b58a24b950dc544d973d5', NULL, NULL, NULL, NULL, NULL, 1798792292.6425548, '{"id":"58a6ad01-3692-4b09-8264-75b11adbd3bc","version":2,"state":"succeeded","created_at":1798792292.635296,"changed_at":1798792292.6425548,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"652f02bb6d2fdc38f8fa9adfd40fc1c6","workflow":"webhook","step":"lamp","position":1,"upstream":"shop","route":null,"method":"POST","path":"","key":"04134ae010f741334619edb4f8203d57b21d7ae69356bb93a1c6a7a295869db9","fingerprint":"4929af3df6fd541575523dc61dfcdf71","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"0af9c394c00b58a24b950dc544d973d5","held_intent":"0af9c394c00b58a24b950dc544d973d5","target":"e0ffa3b816aed121744fcef1852f5ff9","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"58a6ad01-3692-4b09-8264-75b11adbd3bc/1","request_bytes":15,"response_bytes":58,"response_payload":"58a6ad01-3692-4b09-8264-75b11adbd3bc/2","response_status":200,"response_sha256":"81eee015e0fd4ac2f012bd4f670ec6fd60cae7c904373f681c09eb0933b0a8f3","timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.635296,"last_heard":1,"quiet_from":1798792281.0959387,"retained_from":1798792292.6425548,"private":"4csCIoqWWdPe6joYojRDtASCJCOF7eUfJS9Ieh3RflBKvi1Ws9Peg2x2lSmlQUwITz/yFaiJ5mJRr+/3Lj0ED3QbCmGPT4IChpUd87N9BL7BnUY7BEKiupGgna1tMNkK3UrP"}');
INSERT INTO public.onceward_operations VALUES ('4a70337e-05c8-4586-934b-00b75437b12d', 3, 'succeeded', false, 1798792292.544413, 1798792292.5482502, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 1, 'shop', 'card', '4184f9888a6e44596bcf77395465ac86ed7e579da1cffa9d36c0ecb9e663b4c7', 'f5feabecbcea23cf9d697a59bffef495', 'e45c72e28918c3e6698defc4c1073c49', NULL, NULL, NULL, NULL, NULL, 1798792292.5482502, '{"id":"4a70337e-05c8-4586-934b-00b75437b12d","version":3,"state":"succeeded","created_at":1798792292.544413,"changed_at":1798792292.5482502,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"4184f9888a6e44596bcf77395465ac86ed7e579da1cffa9d36c0ecb9e663b4c7","fingerprint":"f5feabecbcea23cf9d697a59bffef495","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"e45c72e28918c3e6698defc4c1073c49","held_intent":"e45c72e28918c3e6698defc4c1073c49","target":"de0e7340821be04c56cf67930b94ff43","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"4a70337e-05c8-4586-934b-00b75437b12d/1","request_bytes":15,"response_bytes":58,"response_payload":"4a70337e-05c8-4586-934b-00b75437b12d/2","response_status":200,"response_sha256":"2c0f61f17ce216e68124c09960d07e75e7996e96afca38746ee349a20b96b1f4","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"8a9dcf68-982a-479e-a357-8873f8ba7db3","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792292.544413,"last_heard":1,"quiet_from":1798792281.0016341,"retained_from":1798792292.5482502,"private":"4csCIgawOaXWRhH8tprViQ4dVFlJ39ceix1Eet151aRIGCgWkVxDpwJj+cvLFodKTwkUuoMkexVSlpUUQJd5ngl9wPhTdFmlQltyHj6H8ZXRTi/lhrIB8sRxk5Dc4vrTSG1skzrnzww="}');
INSERT INTO public.onceward_operations VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3', 3, 'succeeded', false, 1798792292.560891, 1798792292.57835, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 3, 'shop', 'capture', '9967a3740dcf00cc2f7e6ea840a1efb9a5c86301738eaa4f97cb20a722e5f0e2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.57835, '{"id":"8a9dcf68-982a-479e-a357-8873f8ba7db3","version":3,"state":"succeeded","created_at":1798792292.560891,"changed_at":1798792292.57835,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":null,"position":3,"upstream":"shop","route":"capture","method":"POST","path":"","key":"9967a3740dcf00cc2f7e6ea840a1efb9a5c86301738eaa4f97cb20a722e5f0e2","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"18413a882b75d9697629c757f22e691a","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"8a9dcf68-982a-479e-a357-8873f8ba7db3/1","response_bytes":57,"response_payload":"8a9dcf68-982a-479e-a357-8873f8ba7db3/2","response_status":200,"response_sha256":"d31b4fec8dc09bc0f18f664280ceea0595b97d5a4ab1f4d5955ceae205e47a63","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"4a70337e-05c8-4586-934b-00b75437b12d","attempts":1,"first_attempt":1,"sent_at":1798792292.56516,"last_heard":1,"quiet_from":1798792281.031734,"retry_at":1798792292.560891,"retained_from":1798792292.57835,"private":"4csCIqVH7OwxS+vGfkrhrDGJC9HQo8WoGI3kBvtBERuC6nAWDCZZbFzMYnL0QUj8/hViOhKaw4PnDXanYFzhPvg+/UbDDGx0STTO1eLVonAznqEOEk7Vp9i67ddTNyaYEQMrE3ttoV6HMp0ZhJCGXQw4UM4ap7E="}');
INSERT INTO public.onceward_operations VALUES ('5598ad89-4a3b-4d21-bfdc-56367fc427df', 3, 'succeeded', false, 1798792292.598414, 1798792292.629037, '', '89421867b64a6e715c2cccc2ffa682cf', 0, 'notify:1ccbbeec732d', NULL, '89421867b64a6e715c2cccc2ffa682cfd485cd65be6988a1acb85a08501da1f1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.629037, '{"id":"5598ad89-4a3b-4d21-bfdc-56367fc427df","version":3,"state":"succeeded","created_at":1798792292.598414,"changed_at":1798792292.629037,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"89421867b64a6e715c2cccc2ffa682cf","workflow":null,"step":"workflow.failed","upstream":"notify:1ccbbeec732d","route":null,"method":"POST","path":"","key":"89421867b64a6e715c2cccc2ffa682cfd485cd65be6988a1acb85a08501da1f1","payloads":2,"request_payload":"5598ad89-4a3b-4d21-bfdc-56367fc427df/1","request_bytes":481,"response_bytes":80,"response_payload":"5598ad89-4a3b-4d21-bfdc-56367fc427df/2","response_status":200,"response_sha256":"3811911df82ba105e6756d64f24df62b301d42cf483f5cb53d450b9bed2a1ff5","delayed":true,"timeout_s":15.0,"give_up_after_s":86400.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798792292.60592,"last_heard":1,"quiet_from":1798792281.0824208,"retry_at":1798792292.598414,"retained_from":1798792292.629037,"private":"4csCImHZBfx1KXt9qWraujzpMRZCHNzcy8Prf79/5ftf+EIogRB/9Hifcq5XW/KakGl09Q/tw5L5L+2tTI3zRTE5wx+TxX85tBbQI6Dd5VZQRv7KfQ=="}');
INSERT INTO public.onceward_operations VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3', 5, 'succeeded', false, 1798792292.447998, 1798792292.489897, '', 'df799a5de6a022ff40a1f000c94becbd', 2, 'shop', 'receipt', '0187fc9a46675fe518ce3fa9ce51938c0d7df5dbc38301313011a0881ad65fae', '7c3506b0a2bce0a624779bc08cacb885', 'ae3ed7a11e7827c41fa01f447bbe857f', NULL, NULL, NULL, NULL, NULL, 1798792292.489897, '{"id":"ad8b5569-464f-43d4-b69f-049f5d6551c3","version":5,"state":"succeeded","created_at":1798792292.447998,"changed_at":1798792292.489897,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"df799a5de6a022ff40a1f000c94becbd","workflow":"committed","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"0187fc9a46675fe518ce3fa9ce51938c0d7df5dbc38301313011a0881ad65fae","fingerprint":"7c3506b0a2bce0a624779bc08cacb885","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"ae3ed7a11e7827c41fa01f447bbe857f","held_intent":"ae3ed7a11e7827c41fa01f447bbe857f","target":"c476a43f620b24cc29fcf89ae745b3ce","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"ad8b5569-464f-43d4-b69f-049f5d6551c3/1","request_bytes":17,"response_bytes":62,"response_payload":"ad8b5569-464f-43d4-b69f-049f5d6551c3/2","response_status":200,"response_sha256":"1159e1ee5e9212b8155f1b6f2d63481c872aac5440c586cd6a4d910a2690ff7c","delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.485934,"last_heard":1,"quiet_from":1798792280.943281,"retry_at":1798792292.482484,"retained_from":1798792292.489897,"private":"4csCIu8QBwppOwSHwFBfcILX9x++pCM9y4FQPZjUAnYMuH91AlND0Qf9MfWeA8A0R41YXHuRYyCqT9lM5+9UyHsE1F/ELcUSaRFD6s4sTfqw9j+Q+4VdrvuBNt/Ncy7igL1i8uR4fw=="}');
INSERT INTO public.onceward_operations VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09', 5, 'failed', false, 1798792292.553966, 1798792292.593452, '', '6a1d269ad1e01ff13e05a66a79e2a8b0', 2, 'shop', 'receipt', '21900a842678016f6451a259632bf4d21cd6bf573461fbe76117e732bda72c51', '50e6468c2aa809353a1ae876f904f41e', NULL, NULL, NULL, NULL, NULL, NULL, 1798792292.593452, '{"id":"b9799abb-177f-4706-a56d-8cb081bdfd09","version":5,"state":"failed","created_at":1798792292.553966,"changed_at":1798792292.593452,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"6a1d269ad1e01ff13e05a66a79e2a8b0","workflow":"failed-commit","step":"thanks","position":2,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"21900a842678016f6451a259632bf4d21cd6bf573461fbe76117e732bda72c51","fingerprint":"50e6468c2aa809353a1ae876f904f41e","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"eac21e6e5440437b377f7c7281c1a5a5","target":"4ad63175853703e4c70a730ce213c3bc","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"b9799abb-177f-4706-a56d-8cb081bdfd09/1","request_bytes":17,"response_bytes":15,"response_payload":"b9799abb-177f-4706-a56d-8cb081bdfd09/2","response_status":422,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"attempts":1,"first_attempt":1,"sent_at":1798792292.587195,"last_heard":1,"quiet_from":1798792281.046836,"retry_at":1798792292.582063,"retained_from":1798792292.593452,"private":"4csCInKwHavn8xHiw2MeQiMIoc/5gbOgZE0Me7POvVt4ki/E7vPiZIb0zuqvKXwrNwBbNk3OqW2GJMnYlJ5VZkrpbWdAY7pIC2GHqJS//aEue5wBeWVRlSHbAXach+zDcZXCPQnNCr3XJIo="}');
INSERT INTO public.onceward_operations VALUES ('33553d15-390c-4205-b625-0c1cabf5a915', 1, 'in_flight', false, 1798792295.460193, 1798792295.460193, '', '43fd8f93240b658f9f3ecc26b817cd41', 1, 'shop', 'keyed', '3642278d33f9f3c0c87770a7b23fc55d0480e1d9e84fb66b9b0c3a39e3773bc9', '24471547b5bed616233ce882ce7d2d09', '70e17f1ac31333fe52d0651f86a74df1', NULL, 'f90d4209aeb4c1b0', 44, '7af7f923c08a7c41261e22797f09a0a1', NULL, NULL, '{"id":"33553d15-390c-4205-b625-0c1cabf5a915","version":1,"state":"in_flight","created_at":1798792295.460193,"changed_at":1798792295.460193,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"43fd8f93240b658f9f3ecc26b817cd41","workflow":"provider-key","step":"lamp","position":1,"upstream":"shop","route":"keyed","method":"POST","path":"","key":"3642278d33f9f3c0c87770a7b23fc55d0480e1d9e84fb66b9b0c3a39e3773bc9","fingerprint":"24471547b5bed616233ce882ce7d2d09","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"70e17f1ac31333fe52d0651f86a74df1","held_intent":"70e17f1ac31333fe52d0651f86a74df1","target":"7af7f923c08a7c41261e22797f09a0a1","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"33553d15-390c-4205-b625-0c1cabf5a915/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798792295.460193,"attempt_ends_at":1798792881.700487,"provider_key_expires_at":2114152295.460193,"owner":"f90d4209aeb4c1b0","claim":44,"open_target":"7af7f923c08a7c41261e22797f09a0a1","private":"4csCIgJSfuWbqEgC0YT4u9pjSd2d24x6uJXogx6/2EJFWWPGxY32ohRAG0kj/lVBXijY0/fjLywXXIHzyqryJeiWSpKtKPU11wxnznuZIgnTJGzai5/NGODz02GsIcUxp1jriX7mJngRI0ZWomMDJ1fHIkVbG/SOPNus2O4ULBlzJ/g63h1BlXfZa2spZNjk0ooV1gZ6ChPh7A=="}');
INSERT INTO public.onceward_operations VALUES ('d14bf289-4af3-4f5e-8639-43d30ba6d9fc', 1, 'in_flight', false, 1798792295.475771, 1798792295.475771, '', '6e3864b731d0ebfb475e2bfe65ee98b7', 1, 'shop', 'probed', '0350c7f3613c3d4674bc0636ec06e6879771754298b323f4ef7de02f1cccc395', 'c2b40d9db00c793f8ab054b7d4b2199d', '5876497f6e84499ee45cbcfce3e7cbf2', NULL, 'f90d4209aeb4c1b0', 47, '5263726c82b5e21330741d478d993c96', NULL, NULL, '{"id":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc","version":1,"state":"in_flight","created_at":1798792295.475771,"changed_at":1798792295.475771,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"6e3864b731d0ebfb475e2bfe65ee98b7","workflow":"probe-finds","step":"lamp","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"0350c7f3613c3d4674bc0636ec06e6879771754298b323f4ef7de02f1cccc395","fingerprint":"c2b40d9db00c793f8ab054b7d4b2199d","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"5876497f6e84499ee45cbcfce3e7cbf2","held_intent":"5876497f6e84499ee45cbcfce3e7cbf2","target":"5263726c82b5e21330741d478d993c96","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798792295.475771,"attempt_ends_at":1798792881.716065,"owner":"f90d4209aeb4c1b0","claim":47,"open_target":"5263726c82b5e21330741d478d993c96","private":"4csCIpAuwJWH775DYiRXo6Ew/8vUYT0lXuWNCXwTObnlSJR7NbBs2KgFwvmRb12Zb8CTDuyti+U8gq6mMcyMlG9vk4+6NdrFilQ4VyY4QJs2wpSncdovHDL6aPkjn5bjWRFNTx1G//qcGEwwaHl/zfKwcYpxl3Xbxksk8oRaqQO41EpvcjCqkkR7l/szbZ5sdKVmj/Qy0QzlEQ=="}');
INSERT INTO public.onceward_operations VALUES ('59da4a96-51e0-4a0b-950e-3e525f4e945f', 1, 'in_flight', false, 1798792295.475771, 1798792295.475771, '', '776d80748e2f85956d949d04f032c030', 1, 'shop', 'briefly_keyed', 'e4f63f6e453021e66162c4a8dd4fcd8537435ac7b9e2c44cb5c91dfcc161aee2', 'b3c7fceaca7c683caf901657043ab3bc', '6498ee051174e6b0ef79a200b5a43fde', NULL, 'f90d4209aeb4c1b0', 48, 'd4c8948a7a4ec7af7a848075f87b36ef', NULL, NULL, '{"id":"59da4a96-51e0-4a0b-950e-3e525f4e945f","version":1,"state":"in_flight","created_at":1798792295.475771,"changed_at":1798792295.475771,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"776d80748e2f85956d949d04f032c030","workflow":"lapsed-provider-key","step":"lamp","position":1,"upstream":"shop","route":"briefly_keyed","method":"POST","path":"","key":"e4f63f6e453021e66162c4a8dd4fcd8537435ac7b9e2c44cb5c91dfcc161aee2","fingerprint":"b3c7fceaca7c683caf901657043ab3bc","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"6498ee051174e6b0ef79a200b5a43fde","held_intent":"6498ee051174e6b0ef79a200b5a43fde","target":"d4c8948a7a4ec7af7a848075f87b36ef","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"59da4a96-51e0-4a0b-950e-3e525f4e945f/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":"idempotency-key","field":null,"ttl_s":601.0},"attempts":1,"first_attempt":1,"sent_at":1798792295.475771,"attempt_ends_at":1798792881.716065,"provider_key_expires_at":1798792896.475771,"owner":"f90d4209aeb4c1b0","claim":48,"open_target":"d4c8948a7a4ec7af7a848075f87b36ef","private":"4csCIpd9gZKqRsDNUMdPGJp4xxxvihCRL7iPmvvLOafJZxD+NRD5KxVwxtcYRJ3cT23Ygm1wXDNIhg2VdGWTncT7nHTgo8CPHd0t080E"}');
INSERT INTO public.onceward_operations VALUES ('85b37e1b-8a6a-4dfc-8d54-156353bd9e12', 1, 'in_flight', false, 1798792295.475771, 1798792295.475771, '', '43fd8f93240b658f9f3ecc26b817cd41', 2, 'shop', 'keyed_in_body', '718bda0fb5a1f0c12e3facc038ac3c6f53585e29a41cc09f9caaeafd797cf68f', '4c83c9f37e0bb5a8620b2cd83c90976b', '97c809262a9ddc496fbdcc203be8c233', NULL, 'f90d4209aeb4c1b0', 45, '09da79c49269baec53b9f2236d8ba876', NULL, NULL, '{"id":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12","version":1,"state":"in_flight","created_at":1798792295.475771,"changed_at":1798792295.475771,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"43fd8f93240b658f9f3ecc26b817cd41","workflow":"provider-key","step":"desk","position":2,"upstream":"shop","route":"keyed_in_body","method":"POST","path":"","key":"718bda0fb5a1f0c12e3facc038ac3c6f53585e29a41cc09f9caaeafd797cf68f","fingerprint":"4c83c9f37e0bb5a8620b2cd83c90976b","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"97c809262a9ddc496fbdcc203be8c233","held_intent":"97c809262a9ddc496fbdcc203be8c233","target":"09da79c49269baec53b9f2236d8ba876","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12/1","request_bytes":15,"timeout_s":600.0,"give_up_after_s":315360000.0,"provider_key":{"header":null,"field":"key","ttl_s":315360000.0},"attempts":1,"first_attempt":1,"sent_at":1798792295.475771,"attempt_ends_at":1798792881.716065,"provider_key_expires_at":2114152295.475771,"owner":"f90d4209aeb4c1b0","claim":45,"open_target":"09da79c49269baec53b9f2236d8ba876","private":"4csCIjjNlwiksVy7s9jaZRbA91J7nkfDcW8B4QbsNBt5BuaBmHfjMXssHdZztxMPzkAbfND1weOnxNGM8KxdnY/1armEUZk="}');
INSERT INTO public.onceward_operations VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b', 3, 'unknown', false, 1798792295.475771, 1798792295.4874, '', '4d29e251470c8d0f2f0ec0f1efd83d2f', 1, 'shop', 'probed', '3a860aeca5cab174af6a90ca21f930bce1c2572dd15c5f6eb53caab75569d563', 'e27773fdf701f34a936d7a533015521b', '0a25d7f1103dff2f5f0eec74ac4ee6f7', NULL, 'f90d4209aeb4c1b0', 62, '0026d3ddea2df688e037e720240b13c8', NULL, NULL, '{"id":"33633a93-dd6f-472b-b958-6b6cac0c098b","version":3,"state":"unknown","created_at":1798792295.475771,"changed_at":1798792295.4874,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"4d29e251470c8d0f2f0ec0f1efd83d2f","workflow":"probe-finds-nothing","step":"lamp","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"3a860aeca5cab174af6a90ca21f930bce1c2572dd15c5f6eb53caab75569d563","fingerprint":"e27773fdf701f34a936d7a533015521b","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"0a25d7f1103dff2f5f0eec74ac4ee6f7","held_intent":"0a25d7f1103dff2f5f0eec74ac4ee6f7","target":"0026d3ddea2df688e037e720240b13c8","secrets_withheld":true,"untold":true,"headers_hash":"","payloads":2,"request_payload":"33633a93-dd6f-472b-b958-6b6cac0c098b/1","request_bytes":15,"response_bytes":15,"response_payload":"33633a93-dd6f-472b-b958-6b6cac0c098b/2","response_status":500,"response_sha256":"b8264f7236f9d91a398e80918135f9a8f9c322dfb15128e582cc135a2e1e9f8a","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798792295.475771,"last_heard":1,"quiet_from":1798792281.727694,"owner":"f90d4209aeb4c1b0","claim":62,"backoff_s":0.3111534621158542,"retry_at":1798792295.7985535,"give_up_at":2114152295.4874,"open_target":"0026d3ddea2df688e037e720240b13c8","private":"4csCIn96VL+7RfFgFIKnYHun4j9mC1BkP8CLeFclNiYj8jJbKhR68FqTEJuTB1Bn8RFIUSvvQ/yLzPu44CWe5LWBvV7JViUejIdUVL6Pp/OB8MMiuzqIWynUFtccC8Z5zhhmiyMa0szy8z9rs7mld9OPCKCCKTbOWYVPpA6kS/iCOKwLYZ8mwXTZUhv/qGDV8WxMfomwxBhzb4wvrkXjk14taW3ogKnxTMyeOTTD1vD7+RyY0eahBhSpE/8TjSkbxF+A2BsWJdbwTQ=="}');
INSERT INTO public.onceward_operations VALUES ('976fca7d-1994-403e-8ec2-d11f5dd3152a', 2, 'in_flight', false, 1798792295.505044, 1798792295.522212, '', '7a2734851e3ee092462114d0a90aa000', 1, 'shop', 'mail', '408c80e48380c21085483fa95c2ee563906b93f1648070f1ab3f03f03cb6bf5d', '88abb0673e9102cea297b6a9eb70ff86', '7674d203fe008a86b207f7e387af5b1b', NULL, 'f90d4209aeb4c1b0', 52, '64dba5663e0d0e34e69cbad1238a8a44', NULL, NULL, '{"id":"976fca7d-1994-403e-8ec2-d11f5dd3152a","version":2,"state":"in_flight","created_at":1798792295.505044,"changed_at":1798792295.522212,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"a","position":1,"upstream":"shop","route":"mail","method":"POST","path":"","key":"408c80e48380c21085483fa95c2ee563906b93f1648070f1ab3f03f03cb6bf5d","fingerprint":"88abb0673e9102cea297b6a9eb70ff86","arguments":"932f67226c9ab8bb5a36cfdfbfda8c66","intent":"7674d203fe008a86b207f7e387af5b1b","held_intent":"7674d203fe008a86b207f7e387af5b1b","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"976fca7d-1994-403e-8ec2-d11f5dd3152a/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"attempts":1,"first_attempt":1,"sent_at":1798792295.522212,"attempt_ends_at":1798792881.762506,"owner":"f90d4209aeb4c1b0","claim":52,"retry_at":1798792295.505044,"behind":"9a835b32-6f88-4ccf-a8a5-22653088a039","open_target":"64dba5663e0d0e34e69cbad1238a8a44","private":"4csCIvXzyOtVDP5FjosREju8oggtCGOV3WkmHQ5R0SqwwXoaac7RMeJnHgiikl7DiWYlT54t5Q=="}');
INSERT INTO public.onceward_operations VALUES ('9a835b32-6f88-4ccf-a8a5-22653088a039', 2, 'queued', false, 1798792295.522212, 1798792295.522212, '', '7a2734851e3ee092462114d0a90aa000', 2, 'shop', 'mail', '4f2cb83b94679275c57a89e90e3515e03fafb1d75b70ae14f7269c04ab585e5c', '42eba9ca39df95f3398e6db7d7db4fa6', '7ed15ee1683d95b084e16022bda4bf54', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"9a835b32-6f88-4ccf-a8a5-22653088a039","version":2,"state":"queued","created_at":1798792295.522212,"changed_at":1798792295.522212,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"b","position":2,"upstream":"shop","route":"mail","method":"POST","path":"","key":"4f2cb83b94679275c57a89e90e3515e03fafb1d75b70ae14f7269c04ab585e5c","fingerprint":"42eba9ca39df95f3398e6db7d7db4fa6","arguments":"4ce1cfbf6378ed56282f0fbcedcc64f2","intent":"7ed15ee1683d95b084e16022bda4bf54","held_intent":"7ed15ee1683d95b084e16022bda4bf54","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"9a835b32-6f88-4ccf-a8a5-22653088a039/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"retry_at":1798792295.522212,"ahead":"976fca7d-1994-403e-8ec2-d11f5dd3152a","behind":"77de7836-7716-45f9-a808-963e2aedf7b9","private":"4csCIiUsh7NkyIrcX5022Sv5t1wWCfjAh089zMdyF1XVWz1fX0/3FbsJSdVLj/w4eiHCd8IcjQ=="}');
INSERT INTO public.onceward_operations VALUES ('77de7836-7716-45f9-a808-963e2aedf7b9', 1, 'queued', false, 1798792295.534892, 1798792295.534892, '', '7a2734851e3ee092462114d0a90aa000', 3, 'shop', 'mail', 'cac383b9f82b01d0eb5b244fe347c7c1c65d5e2ffdaffab7263886a9e6483a2f', 'a1291c85cd8ec5959635da5988e3150f', '326be9f86a871dfedd11eb9d985562be', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"77de7836-7716-45f9-a808-963e2aedf7b9","version":1,"state":"queued","created_at":1798792295.534892,"changed_at":1798792295.534892,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"7a2734851e3ee092462114d0a90aa000","workflow":"line","step":"c","position":3,"upstream":"shop","route":"mail","method":"POST","path":"","key":"cac383b9f82b01d0eb5b244fe347c7c1c65d5e2ffdaffab7263886a9e6483a2f","fingerprint":"a1291c85cd8ec5959635da5988e3150f","arguments":"84bda26e5a169651ada879c4e648d068","intent":"326be9f86a871dfedd11eb9d985562be","held_intent":"326be9f86a871dfedd11eb9d985562be","target":"64dba5663e0d0e34e69cbad1238a8a44","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"77de7836-7716-45f9-a808-963e2aedf7b9/1","request_bytes":12,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"retry_at":1798792295.534892,"ahead":"9a835b32-6f88-4ccf-a8a5-22653088a039","private":"4csCIu6XM43In8VzAQV65u88+ZW1CBUhYRL2P+wqbs2PuWGj3g2POLbG8M6U8XLsFuA9PMzeyg=="}');
INSERT INTO public.onceward_operations VALUES ('3869d8c4-e1c5-4fe9-9bac-36e553eddceb', 1, 'queued', false, 1798792295.569392, 1798792295.569392, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 3, 'shop', 'receipt', '295d112b058d7b472235f1ad27c63cc039a5ad6069a6cd537c8ad19ea9d26e28', '57d0ba83edded53d385104b3b635e71e', '93e633407430ffe7090ef4211b8e01f2', NULL, NULL, NULL, NULL, NULL, NULL, '{"id":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb","version":1,"state":"queued","created_at":1798792295.569392,"changed_at":1798792295.569392,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"thanks","position":3,"upstream":"shop","route":"receipt","method":"POST","path":"","key":"295d112b058d7b472235f1ad27c63cc039a5ad6069a6cd537c8ad19ea9d26e28","fingerprint":"57d0ba83edded53d385104b3b635e71e","arguments":"2a818d015c7f275abe4f9189ed800be4","intent":"93e633407430ffe7090ef4211b8e01f2","held_intent":"93e633407430ffe7090ef4211b8e01f2","target":"dded02f4e94d889eecb9c74906f84884","secrets_withheld":true,"headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb/1","request_bytes":17,"delayed":true,"on_commit":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"held":true,"retry_at":1798792295.569392,"private":"4csCIpB8n4/rNYhoCrO/V0PhrKQwqXd8HeeRfrZqTaFZWG8WqJufV/DY4dgk9CYKXplZcLRb4bklB9pX0Od/rw=="}');
INSERT INTO public.onceward_operations VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454', 3, 'succeeded', false, 1798792295.542893, 1798792295.5483499, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 1, 'shop', 'card', '87e19387bbe40f05b8fd10d2fd38ad824b5349673bcac8034e4b84139556ae48', 'fb31b581d34613edb779dc9f999d5e8b', '9dfa7bddf9bc74220310e940a426ce01', NULL, NULL, NULL, NULL, NULL, 1798792295.5483499, '{"id":"bb34cf0d-ac86-486b-861d-23b5ff53d454","version":3,"state":"succeeded","created_at":1798792295.542893,"changed_at":1798792295.5483499,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"visa","position":1,"upstream":"shop","route":"card","method":"POST","path":"","key":"87e19387bbe40f05b8fd10d2fd38ad824b5349673bcac8034e4b84139556ae48","fingerprint":"fb31b581d34613edb779dc9f999d5e8b","arguments":"ebeca205533ff8a570b5bcc769cfb3c3","intent":"9dfa7bddf9bc74220310e940a426ce01","held_intent":"9dfa7bddf9bc74220310e940a426ce01","target":"23046b499451929d9d024e0380bca369","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"bb34cf0d-ac86-486b-861d-23b5ff53d454/1","request_bytes":15,"response_bytes":58,"response_payload":"bb34cf0d-ac86-486b-861d-23b5ff53d454/2","response_status":200,"response_sha256":"71bf8e118053a9ca882f25c1e261f6b0e12239365fd1bcacae038481620a1ce0","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"5d457a66-61ca-4b86-af26-5753436880d3","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792295.542893,"last_heard":1,"quiet_from":1798792281.7886438,"retained_from":1798792295.5483499,"private":"4csCIix1FqjxBhRwEcalpmZdo9WneMbUTIQQdHCAZtYfwtL2Dcq+eIVWOOnSVW8XMxD8lEuPxCKNCh+K0BcJTUI+98OiOJt8DtEm2m8MMjuP/03Mc26X5sPSfsE73mZ4x8PSEYs="}');
INSERT INTO public.onceward_operations VALUES ('5d457a66-61ca-4b86-af26-5753436880d3', 3, 'succeeded', false, 1798792295.591175, 1798792295.644139, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 4, 'shop', 'capture', 'c4f6fc5abee9c293e549231544a49321f9345cc56f0bee7704269f0a5ec695d4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792295.644139, '{"id":"5d457a66-61ca-4b86-af26-5753436880d3","version":3,"state":"succeeded","created_at":1798792295.591175,"changed_at":1798792295.644139,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":null,"position":4,"upstream":"shop","route":"capture","method":"POST","path":"","key":"c4f6fc5abee9c293e549231544a49321f9345cc56f0bee7704269f0a5ec695d4","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"8aac068c2c86341d9890cc929299ef45","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"5d457a66-61ca-4b86-af26-5753436880d3/1","response_bytes":57,"response_payload":"5d457a66-61ca-4b86-af26-5753436880d3/2","response_status":200,"response_sha256":"94729cf8d31fcaec75a257b1c0217c6fe00cd1538a1e9d504b0973c7503b660c","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"bb34cf0d-ac86-486b-861d-23b5ff53d454","attempts":1,"first_attempt":1,"sent_at":1798792295.599414,"last_heard":1,"quiet_from":1798792281.884433,"retry_at":1798792295.591175,"retained_from":1798792295.644139,"private":"4csCImLyKpFaPREoRJZis3MjGT2LdaJGxAboVSr7ydf3a27TgFnojrufXCYxJ1bapRm2xaEXI/1pHrWG4EZxZ5SgyOor0PEx67ZW8vCjKGR6wlM9C1bKL5GBOuohOpVhup6LaPtVfwoZZVeSDtOrcamDifU="}');
INSERT INTO public.onceward_operations VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228', 3, 'succeeded', false, 1798792295.55476, 1798792295.56206, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 2, 'shop', 'card', 'ad68972e6ba61a72b672f4dd9ccf26759ebafb5c9629689384aaf74d080cfe36', 'f156a69e8dddb9b3176ee37292eb8688', '6dfdfc1ee787d6438b9840bd2c201cbf', NULL, NULL, NULL, NULL, NULL, 1798792295.56206, '{"id":"ec289180-da5e-4bb7-a413-d12ea5ca9228","version":3,"state":"succeeded","created_at":1798792295.55476,"changed_at":1798792295.56206,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":"amex","position":2,"upstream":"shop","route":"card","method":"POST","path":"","key":"ad68972e6ba61a72b672f4dd9ccf26759ebafb5c9629689384aaf74d080cfe36","fingerprint":"f156a69e8dddb9b3176ee37292eb8688","arguments":"2571feb5ecc2ee77683c0549583eca9d","intent":"6dfdfc1ee787d6438b9840bd2c201cbf","held_intent":"6dfdfc1ee787d6438b9840bd2c201cbf","target":"23046b499451929d9d024e0380bca369","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"ec289180-da5e-4bb7-a413-d12ea5ca9228/1","request_bytes":15,"response_bytes":58,"response_payload":"ec289180-da5e-4bb7-a413-d12ea5ca9228/2","response_status":200,"response_sha256":"3d4bd51efc0b7a5764a7631a02ef1c266df9b12c2b758e28a7f5255fec691d99","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/34cb343bcbdc8eca2e6575751fca04e7","confirmed_by":"d2cba2b1-3934-4d41-b22f-879ef13873ea","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792295.55476,"last_heard":1,"quiet_from":1798792281.802354,"retained_from":1798792295.56206,"private":"4csCIhc8llROUiJPsMNYurmk2pSai7ixW5djjqFctjrEMlAcP6bpdU9d8Zjd5tDkkYSNQ1N+WHm7CjAPhPYgyv7kyChRdXRctM6rWQ1+Iex91nwdt4mREA+51dE3hnAzGX/SI9c="}');
INSERT INTO public.onceward_operations VALUES ('d2cba2b1-3934-4d41-b22f-879ef13873ea', 2, 'in_flight', false, 1798792295.658615, 1798792295.726123, '', '1bea9fbe6f6a503a19d78c2098ca0cbd', 5, 'shop', 'capture', '98b80ef2fe9bc9e6e7a8cfa62caaec605123bfefefb563a98e6d8c8062a71fca', NULL, NULL, NULL, 'f90d4209aeb4c1b0', 60, NULL, NULL, NULL, '{"id":"d2cba2b1-3934-4d41-b22f-879ef13873ea","version":2,"state":"in_flight","created_at":1798792295.658615,"changed_at":1798792295.726123,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"1bea9fbe6f6a503a19d78c2098ca0cbd","workflow":"committing","step":null,"position":5,"upstream":"shop","route":"capture","method":"POST","path":"","key":"98b80ef2fe9bc9e6e7a8cfa62caaec605123bfefefb563a98e6d8c8062a71fca","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"23682fd5a58143275165c7cb8d33ecc2","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"d2cba2b1-3934-4d41-b22f-879ef13873ea/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"confirms":"ec289180-da5e-4bb7-a413-d12ea5ca9228","attempts":1,"first_attempt":1,"sent_at":1798792295.726123,"attempt_ends_at":1798792881.966417,"owner":"f90d4209aeb4c1b0","claim":60,"retry_at":1798792295.658615,"private":"4csCIoG7NjJO7mqVl+RZ+Ehufo8RybNiVrK19PeBFk4qcDsWJ1z0FQusYHjtC60yEjaSUV50vwHZI7tggV4cMKRS9IV2CdsYNoyadg=="}');
INSERT INTO public.onceward_operations VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e', 3, 'succeeded', false, 1798792295.715948, 1798792295.7434566, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 2, 'shop', 'stock', 'bcc215ec5cdb64f501d4fe984b57b66222c9b16e54468a1edce152e28ee9412b', '1fdb8af61a71bc90bffc8077b91b6fd1', '0fcace8058d6b4218fd1674e84273af5', '1367ddd5-2674-4b80-8992-1218c07b3044', NULL, NULL, NULL, NULL, 1798792295.7434566, '{"id":"f3a36125-5e5b-4281-b0ea-7cfa0154004e","version":3,"state":"succeeded","created_at":1798792295.715948,"changed_at":1798792295.7434566,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"desk","position":2,"upstream":"shop","route":"stock","method":"POST","path":"","key":"bcc215ec5cdb64f501d4fe984b57b66222c9b16e54468a1edce152e28ee9412b","fingerprint":"1fdb8af61a71bc90bffc8077b91b6fd1","arguments":"7c55ce11e25347d53e8c654a69959489","intent":"0fcace8058d6b4218fd1674e84273af5","held_intent":"0fcace8058d6b4218fd1674e84273af5","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":2,"payloads":2,"request_payload":"f3a36125-5e5b-4281-b0ea-7cfa0154004e/1","request_bytes":15,"response_bytes":58,"response_payload":"f3a36125-5e5b-4281-b0ea-7cfa0154004e/2","response_status":200,"response_sha256":"214995597863c4d75b10769ef8cdc602918175c94e7c08baa0621ea31936ab9f","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"1367ddd5-2674-4b80-8992-1218c07b3044","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792295.715948,"last_heard":1,"quiet_from":1798792281.9837506,"retained_from":1798792295.7434566,"private":"4csCIrJ3KHFdGKi09qTdX4WT83Aa7b6EB8pVY2TUKd0r3XzD7N3LmLFyJJLJuu4yttkQCbuvLNCU42CbYE+qFgg6kRDMB1w+Oja/RK254GjBK6sZk7nZSbLYFxvlO3IVvrR/zlYVVA=="}');
INSERT INTO public.onceward_operations VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', 3, 'succeeded', false, 1798792295.808215, 1798792295.957476, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 4, 'shop', 'release', '0969966309b9b0be35149e9416c7e75283190b173ead44eead2471b01c555244', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798792295.957476, '{"id":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1","version":3,"state":"succeeded","created_at":1798792295.808215,"changed_at":1798792295.957476,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":4,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"0969966309b9b0be35149e9416c7e75283190b173ead44eead2471b01c555244","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"89f9605c35bdf7df88467c532a2a843d","secrets_withheld":true,"headers_hash":"","successes_seen":4,"payloads":2,"request_payload":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/1","response_bytes":57,"response_payload":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/2","response_status":200,"response_sha256":"aa346bab6337c667fc3384731012f1721a1c537a13b4d6e543411949c8415fd8","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"2224f71d-afca-4e05-aeaf-cf7d7a47d543","attempts":1,"first_attempt":1,"sent_at":1798792295.836671,"last_heard":1,"quiet_from":1798792282.1977699,"retry_at":1798792295.808215,"retained_from":1798792295.957476,"private":"4csCItwqSGEx6WrQTQklviGR5tS/+iS0MJ5jYt4oqKQJQPCFltcfNQkmSGzEe9siwvdBZSULNlyUXBYpbzkhes5NdwaujKHmbViAc78ENDPq/8QEoit4Y2uYjVW38+4xIQTu/JUFqol4T2i1JxN5"}');
INSERT INTO public.onceward_operations VALUES ('e56d7ece-34c5-4afa-89b8-9a4793fc080d', 2, 'in_flight', false, 1798792296.13177, 1798792296.160026, '', '8666a8de0d048625eaf65ac5c67bf877', 1, 'shop', 'probed', 'd27d541f9d9223eaba1a3c07137f220cf6abc1846c08dabbbc89d70b49dcd2bd', '98ed958493609cefbf886906008ab1c9', '62af3df0dbdc0e5e1ffb32f764056aae', NULL, 'f90d4209aeb4c1b0', 68, '9acd3259a2c2fc3375ef616e0cdd7436', NULL, NULL, '{"id":"e56d7ece-34c5-4afa-89b8-9a4793fc080d","version":2,"state":"in_flight","created_at":1798792296.13177,"changed_at":1798792296.160026,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8666a8de0d048625eaf65ac5c67bf877","workflow":"running-plan","step":"pay","position":1,"upstream":"shop","route":"probed","method":"POST","path":"","key":"d27d541f9d9223eaba1a3c07137f220cf6abc1846c08dabbbc89d70b49dcd2bd","fingerprint":"98ed958493609cefbf886906008ab1c9","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"62af3df0dbdc0e5e1ffb32f764056aae","held_intent":"62af3df0dbdc0e5e1ffb32f764056aae","target":"9acd3259a2c2fc3375ef616e0cdd7436","headers_hash":"","result_unfetched":true,"payloads":1,"request_payload":"e56d7ece-34c5-4afa-89b8-9a4793fc080d/1","request_bytes":15,"delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/2c6da77648b8eb96a2a5fb12805adf18","settle_s":1.0,"attempts":1,"first_attempt":1,"sent_at":1798792296.160026,"attempt_ends_at":1798792882.40032,"owner":"f90d4209aeb4c1b0","claim":68,"retry_at":1798792296.13177,"open_target":"9acd3259a2c2fc3375ef616e0cdd7436","private":"4csCInFC5rIAEbrLROLNUwc9NfGqWvl87MjJuXi64rLBS++KZYPBz6V8zJMoG4lclVRAOXrA7UYR3nb/le5K09sgEVRNpvgT01j2kVXs8+zUJPMKD7JwS9X4VIM7A5tQJAYEr5vBwG1/RFrBeMQN0j6FxL9MHy78ie5B0p2KDT2PrA2ezw/Rm5IbfcD8PnBHHsSW/Cco5TlxXxM="}');
INSERT INTO public.onceward_operations VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe', 3, 'succeeded', false, 1798792295.63018, 1798792295.6466806, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 1, 'shop', 'stock', '6caeac3df0f7a083f92f519b57d54bb866b1f45fcd69bdf861b79d46d0f39f88', '09a425b7a536c400def3cb7123192089', 'c851f1a204185599e8b56e0ffbe8987e', 'ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b', NULL, NULL, NULL, NULL, 1798792295.6466806, '{"id":"66331e06-19fa-495b-b878-f1731b19cbbe","version":3,"state":"succeeded","created_at":1798792295.63018,"changed_at":1798792295.6466806,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"6caeac3df0f7a083f92f519b57d54bb866b1f45fcd69bdf861b79d46d0f39f88","fingerprint":"09a425b7a536c400def3cb7123192089","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"c851f1a204185599e8b56e0ffbe8987e","held_intent":"c851f1a204185599e8b56e0ffbe8987e","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"66331e06-19fa-495b-b878-f1731b19cbbe/1","request_bytes":15,"response_bytes":58,"response_payload":"66331e06-19fa-495b-b878-f1731b19cbbe/2","response_status":200,"response_sha256":"169235c442f833f94f4de1772dfb6060dd8e8fa661537d0720e824c5dd6ed116","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792295.63018,"last_heard":1,"quiet_from":1798792281.8869746,"retained_from":1798792295.6466806,"private":"4csCIreKjKGt9MHpbCpJUXkymNgbDlpOaX26GRo6P3oWAkNjDhu6jhgI1vjZDyJXW9LV2LTd2R0FBddC1/8F6mrsb/QzTt3Mhr2kZKE4Sw3AGAOY7hsUDO/Efs/UzCL4W9GrlPrbIg=="}');
INSERT INTO public.onceward_operations VALUES ('1367ddd5-2674-4b80-8992-1218c07b3044', 3, 'in_flight', false, 1798792295.808215, 1798792296.057925, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 5, 'shop', 'release', '64eaeb21df055fa933dbfaa5f3ba6c460d08f3487cd9a6e3666775c1896d5929', NULL, NULL, NULL, 'f90d4209aeb4c1b0', 65, NULL, NULL, NULL, '{"id":"1367ddd5-2674-4b80-8992-1218c07b3044","version":3,"state":"in_flight","created_at":1798792295.808215,"changed_at":1798792296.057925,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":null,"position":5,"upstream":"shop","route":"release","method":"DELETE","path":"","key":"64eaeb21df055fa933dbfaa5f3ba6c460d08f3487cd9a6e3666775c1896d5929","arguments":"b0af9f3c18dde0c7e0cd75a0a147ff2b","target":"8a1ce0905b9659f2060303e731279270","secrets_withheld":true,"headers_hash":"","payloads":1,"request_payload":"1367ddd5-2674-4b80-8992-1218c07b3044/1","delayed":true,"timeout_s":600.0,"give_up_after_s":315360000.0,"safe_to_resend":true,"undoes":"f3a36125-5e5b-4281-b0ea-7cfa0154004e","attempts":1,"first_attempt":1,"sent_at":1798792296.057925,"attempt_ends_at":1798792882.298219,"owner":"f90d4209aeb4c1b0","claim":65,"retry_at":1798792295.808215,"behind":"ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b","private":"4csCIr1+ewNjHR2qJSyso4gFFDOBkc9h7CWtJVZOheQBrqpGCTTH/87pu2hm+R4ai5lgAcGItC7U1ewyM/McIm2R6aIS+A=="}');
INSERT INTO public.onceward_operations VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543', 4, 'undone', false, 1798792295.778167, 1798792295.957476, '', '8133b45729cdbb2cfe6ca7d0b048d6e9', 3, 'shop', 'stock', '9bb3b7abd421581d6029d3c9f9e6780add91556ca825d59b185b1d7a1113cacd', 'cb65721c3a43b61eb564c99d81c395f6', NULL, 'b440ec2a-dc42-4874-99ef-b4bf4d6b45c1', NULL, NULL, NULL, NULL, 1798792295.957476, '{"id":"2224f71d-afca-4e05-aeaf-cf7d7a47d543","version":4,"state":"undone","created_at":1798792295.778167,"changed_at":1798792295.957476,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"8133b45729cdbb2cfe6ca7d0b048d6e9","workflow":"compensating","step":"chair","position":3,"upstream":"shop","route":"stock","method":"POST","path":"","key":"9bb3b7abd421581d6029d3c9f9e6780add91556ca825d59b185b1d7a1113cacd","fingerprint":"cb65721c3a43b61eb564c99d81c395f6","arguments":"5bfaa741cb51c16b2f05505cda312f9e","intent":"f9519a53d2d0d66547cf1cbd125627f0","target":"dfbe817473a463d51347397a4bcb9643","secrets_withheld":true,"headers_hash":"","successes_seen":3,"payloads":2,"request_payload":"2224f71d-afca-4e05-aeaf-cf7d7a47d543/1","request_bytes":16,"response_bytes":60,"response_payload":"2224f71d-afca-4e05-aeaf-cf7d7a47d543/2","response_status":200,"response_sha256":"1d40b8c028b9b23d6a861486c7483eccd5599ed3303f5b0f553c30f68066e01d","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","undone_by":"b440ec2a-dc42-4874-99ef-b4bf4d6b45c1","follow_ups":1,"attempts":1,"first_attempt":1,"sent_at":1798792295.778167,"last_heard":1,"quiet_from":1798792282.02962,"retained_from":1798792295.957476,"private":"4csCIniE/ZV6DQHNNQyMk1GXlxpzJ7vg6eq0LwIxHSxDVmSxSU8Kn4gs2Ar8KZwvH9BouwNyMdmoLp2oA7CjpDcFK8FDatBWv9xANe6n2rGYsrCsYJdtXLqx9yz3Kb+zRJ55QTc4j6pED8Uj7YwEGENT0JQocSn36vzGF3OIZb1czWKtWw=="}');
INSERT INTO public.onceward_operations VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52', 2, 'succeeded', false, 1798792296.096098, 1798792296.160026, '', 'd0f990986ec437cc1c0a45d76d61c8f9', 1, 'shop', 'stock', '6ceb16d6e5a7e54cbe660d4bd413ea49ed7591856147cda54d7c4a0b7c6e624d', '1ffd92d0a5f7f71765ad6fcb706d2fda', 'fa84c9ad3f73ead44c76c0c84e66af36', NULL, NULL, NULL, NULL, NULL, 1798792296.160026, '{"id":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52","version":2,"state":"succeeded","created_at":1798792296.096098,"changed_at":1798792296.160026,"stepped_back_s":0.0,"stepped_forward_s":0.0,"workflow_id":"d0f990986ec437cc1c0a45d76d61c8f9","workflow":"deadline","step":"lamp","position":1,"upstream":"shop","route":"stock","method":"POST","path":"","key":"6ceb16d6e5a7e54cbe660d4bd413ea49ed7591856147cda54d7c4a0b7c6e624d","fingerprint":"1ffd92d0a5f7f71765ad6fcb706d2fda","arguments":"d9bc230d1f7cdb189713fee39149cb2e","intent":"fa84c9ad3f73ead44c76c0c84e66af36","held_intent":"fa84c9ad3f73ead44c76c0c84e66af36","target":"cfd8e844fd00777e3d3da3f9be80195d","secrets_withheld":true,"headers_hash":"","successes_seen":1,"payloads":2,"request_payload":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52/1","request_bytes":15,"response_bytes":58,"response_payload":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52/2","response_status":200,"response_sha256":"3c3a00e9f5644dd8ace0d0ab1c69cfcbc3e9e4ed13e0b3f4dfc6229ae417e75d","timeout_s":600.0,"give_up_after_s":315360000.0,"definition":"definition/b7f23604af3b67d8a3683569464269c6","attempts":1,"first_attempt":1,"sent_at":1798792296.096098,"last_heard":1,"quiet_from":1798792282.40032,"retained_from":1798792296.160026,"private":"4csCIonY66G9bap8WfMeM/vPtMvfooqfuagrRDJE7EBvUt7J80NvrOLxfpsF3aTOaMGiy9ZL3j10tuMJQw9d2o3iiwL8P34VvIO9KkBR5YxNoSuX7mG6QzScj41DZxzV5W+A"}');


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
INSERT INTO public.onceward_payloads VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226d756c7469706172742f666f726d2d646174613b20626f756e646172793d6134353062323238373137653064323737623338326438333734666663633438225d5d5d0a2d2d61343530623232383731376530643237376233383264383337346666636334380d0a436f6e74656e742d446973706f736974696f6e3a20666f726d2d646174613b206e616d653d226974656d220d0a0d0a7368656c660d0a2d2d61343530623232383731376530643237376233383264383337346666636334380d0a436f6e74656e742d446973706f736974696f6e3a20666f726d2d646174613b206e616d653d22706c616e223b2066696c656e616d653d2275706c6f6164220d0a436f6e74656e742d547970653a206170706c69636174696f6e2f6f637465742d73747265616d0d0a0d0a000d0a0d0a2d2d61343530623232383731376530643237376233383264383337346666636334382d2d0d0a');
INSERT INTO public.onceward_payloads VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20226f72646572732d31222c20226974656d223a2022222c20226f70223a206e756c6c2c20226e756d626572223a20357d');
INSERT INTO public.onceward_payloads VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a22727567227d');
INSERT INTO public.onceward_payloads VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a20227275672d31222c20226974656d223a2022727567222c20226f70223a206e756c6c2c20226e756d626572223a20367d');
INSERT INTO public.onceward_payloads VALUES ('3375d88a-57af-491c-9c19-486160b3f596/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6f7264657273222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b226964656d706f74656e63792d6b6579222c22766173652d31225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a2276617365227d');
INSERT INTO public.onceward_payloads VALUES ('3375d88a-57af-491c-9c19-486160b3f596/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a2022766173652d31222c20226974656d223a202276617365222c20226f70223a206e756c6c2c20226e756d626572223a20377d');
INSERT INTO public.onceward_payloads VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15/1', '\x5b22504f5354222c222f696e2d7468652d636c6561722f6b65796564222c22222c5b5b22616363657074222c222a2f2a225d2c5b226163636570742d656e636f64696e67222c22677a69702c206465666c6174652c2062722c207a737464225d2c5b22757365722d6167656e74222c22707974686f6e2d68747470782f302e32392e30225d2c5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226974656d223a2273746f6f6c227d');
INSERT INTO public.onceward_payloads VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15/2', '\x5b3230302c5b5b22636f6e74656e742d74797065222c226170706c69636174696f6e2f6a736f6e225d5d5d0a7b226964223a202273746f6f6c2d31222c20226974656d223a202273746f6f6c222c20226f70223a202237336332313863652d646637322d346430352d613633352d353661333262663666663135222c20226e756d626572223a20387d');
INSERT INTO public.onceward_payloads VALUES ('0a826d6848d1d1db60aee6071e83f537/plan/a63e3ec109e3a2c5', '\x5b7b2273746570223a2273746f636b222c22757073747265616d223a2273686f70222c226d6574686f64223a22504f5354222c2270617468223a222f706c616e2d696e2d7468652d636c6561722f73746f636b222c226a736f6e223a7b226974656d223a226c616d70227d7d2c7b2273746570223a2273686970222c22757073747265616d223a2273686f70222c226d6574686f64223a22504f5354222c2270617468223a222f706c616e2d696e2d7468652d636c6561722f70617263656c73222c226a736f6e223a7b226974656d223a227b7b2073746570732e73746f636b2e626f64792e6964207d7d227d7d5d');
INSERT INTO public.onceward_payloads VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/1', '\x00656e637279707465640005aebc501cc8d96abbf4142918bc6619cb2ef4afe72eaa249e3ba3c5a497413bdf995c62e5b99fc54792be67c951cc6dfacb80890c43d8ef50ddae11095108560971b40893a10ac866b72ab4dfc12858fe1d314daab0c124e32c44fe7c87e498e5299f94d3f643fc79daf90bebe8b9c5d4fa41e8b688a1c376704ab775802470a2f514c012ad9d96b3003498cfd2d628e53e2f54f392d4f6d38d128f533726e0e9b698e13e96cf4828859a078a547957ad95c75cb9da85232c45078469ab0fb22ae6ae4c8d2253621d1618f75e8243e46ca7aadaa64a4b1e5df12eae261f5a1377ca49');
INSERT INTO public.onceward_payloads VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab/2', '\x00656e637279707465640005aebc50ab0176155ca49432a978a33c7534a4d6759f463f59bd228e5f774f784ff450950f9170cb120c239970ac142b82d028801e601ba7046ad718c1e788faff9b14019bc106894829f09040605b3245edd4d728078eb9fffcf340e5db9e3a858e277ecb60a26dd4a1bd8266f7195552fab00165b539ea169384d230966bffea74e0b05f');
INSERT INTO public.onceward_payloads VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7/1', '\x00656e6372797074656400e1cb02220c8870eab1e4ef20ee66f18030158ef2510b5cc267f79632afdc15291422027fd1460ae439697b1c6690f54c3ab9e0fbad7b23e3b10a8b2ae28509c86b68863c5b27360a13565c23ad48772ebb4f484e4a731755ee8003391ba6fe2fcc2a3ebb9676153e37dc542f3f1e67cff85dea559645f24d0b78ea7d8e5cb352552db6beac7ec81aae786309a837ebfa9a43434cdb53f4031b660c79e4ba574bf55c8b9dfa2d9f7268d354bb8337225de02899e6da296835fcbe7f3e3bf78dae1678e874451f93eebd97eda2e86bacfc74248183c064');
INSERT INTO public.onceward_payloads VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7/2', '\x00656e6372797074656400e1cb02224e84a5dd4b7b28433a99fd4eecbf43fbbcbf0ba72e5cd01b1bf1af5551df16e9de602c896d4b8b02cf38f9a72df0ef789fc4000acf6a7d1708babe9c03e44a7c36a110c118be14ee23b9aaf8754a0738ae69d0b0c37a54');
INSERT INTO public.onceward_payloads VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e/1', '\x00656e6372797074656400e1cb0222c88ebcd0df89032cf7ef196f609480a1d432c82e950f9e9f2ddd39dfb5fcb7b24e8de925b3ae392b6d1301378a5b73d857939989580c5ceb51fb8e5d3c77b838b2d2d8a654b0cdee936b2b1512bb480b18159a0c0563ff0730bd49726a54a9babc06f46ce5b46efd833f8d74bbc975028f168ef81165ae8a418bf82cd3f74f3aad5f7bdce34feef22dbd711271a87bdfaaa926727df421f8211623e5d6290ae5b46eae329fd9d018de865d923668906c6dd964d0745167f36344c7daf01349fd3fd160a256968518d0585ffeafb5997eaa278a6fa1cfc056');
INSERT INTO public.onceward_payloads VALUES ('b92c4cbb-f55c-43bb-bb92-d831d88bd74e/2', '\x00656e6372797074656400e1cb0222d0ca9c0cf6d3a6138cb72c3ff21206aa58271bed010f05622a5eeb33c3db38f2d199d91a22253c9d0b5a24a4378fe17c5a4668e7c211fdfba0e4b39c1cdf7ae4e191b4bc3a4cce688a2f932b70ef5dc1b25c06a4b640dd');
INSERT INTO public.onceward_payloads VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171/1', '\x00656e6372797074656400e1cb0222ba6a9084501ce954fbce4c398786bbad7150276b3f2df27b995cfe45db418cfc6ca9d612f2ab6bdaeb96bf2e2e0f900312044f9a82aeefc3a5351b8f6845bbc0ba4d49ba7d58c3f9a2b15c4f34fd4cf4495d934639941cf98977e225bc98bfb7c5abc69da29f9ee221b9ec04dcc084906eea041494beec04240bab62d99257267fe3d5e1490da2dd9cb3deb03acc95dca65b8e070598d40dfc19642ab3266284d305b6460d89be961df12c5c296df2423d390e599853c3b4c89ca94ad22a142738882f002fa2777c4b41b5dcd535318111a05a');
INSERT INTO public.onceward_payloads VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171/2', '\x00656e6372797074656400e1cb0222e18ba502d7fb7613f04d1cdf6992b4f349375d42e074e56e768b1480252422ec10ae5f858567bffb077828cbfab2ba7eb19938f1a1014bf437edc153e0fe7ffdad8c9758223ddbe868fa');
INSERT INTO public.onceward_payloads VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6/1', '\x00656e6372797074656400e1cb0222c8f6c9d5612a3ab04feebe3cb5f8ab787ac7d298aa04f1b6bfbc8f03f2f800568b6fa68a04aa833815efecaf9de60dc257e57e39f724338ecb9330a34b1ba30f9ccf9d8be4fc4ebedefbde8251bfb00f54d2aedcbe16a06468163f9c080738e3046d52ebf43f2bcd3ed92401b5cb7fccedb21ed6b650a7bed420cd9e4a33a79373d289d9a12c0fc222a8c5b6c08b33843156200d43ea2504cff7f2c9c3c60b6b368fc85cc7850091f0657db8781caa2fd618cdfd83e1aae40d2042fab604b1c3cd2626bfbe8ff6819064602efde5609fe5c72674cac2013f2f8368fdc4514fd87fc353c72519fb');
INSERT INTO public.onceward_payloads VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6/2', '\x00656e6372797074656400e1cb0222fdaed3b0079f738da91bc391fa154b68ac35dfbc1c0a04d3a333574fe4add5854e1979771546301dab3cdd23afcc3b37915963002c9dc952b68d4adb3fd81a26bf2d03a7611d8397d835225141c9ee43cc75d14095ebd0fd280ef9abcf58a4a59b0e3015a7b437ad1a07ab5444ee82bd0f046c6cd461a650f744471e30bae17acab1');
INSERT INTO public.onceward_payloads VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b/1', '\x00656e6372797074656400e1cb02229120ad514863dc6c03caea1a90b3236d19bb0eaf096b521d57ed5e3c46b1b02849d2268ca6611ad017a7ccfff67722b1025e9ee9d618f866cdcbb916b55dacd69740a185e932781b9d6fe82aea9f1db6eed0cfd5b2b383405a17599c587d5289758d582170e6751cc796d0ba11f9f1a7279ed761c23ec31bc82126182f388ed0a6ce596898193c8a1e0c89c3caf301aef8bebc822a988f7e3ea4864b9b8263775b71889dad63d4733601402f677b01d6abdf18c2d95693279ff46460ff0bd9fdf201681abebb5856bb09ce6ed3c7348a1526c46b83a9c82f3b');
INSERT INTO public.onceward_payloads VALUES ('c3077939-c93c-4e30-86e2-2f797961db7b/2', '\x00656e6372797074656400e1cb0222e6881cf00bc4f21a6003d2a5f7c633623eed34aa6f309a0f159c74f5e05a4954467812eb4584c000344e466c270230de75f00491c470c880b8e3c55bfcf651fce225f108ff4d9d41554849b391175d4467c4e5ebe6ed857bb0782a0e891e4fe1e9ea155acdfd752ea99676c8ea6cd9f03a4892e4238fcafac9b02468bbaf7d907c58');
INSERT INTO public.onceward_payloads VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd/1', '\x00656e6372797074656400e1cb02226845caa98cd8ea97df83416865b8fb63a770461187ca322560b1bae742e96fe68a134c5b6203b2589aa24a66a7dce76ef00d27f2a61e8a7ddbded7d6edf951b892fabb16047640d204cbc2544363dca526bfe469e0338e8ce159a91c3c67c125b28c89e9209a4908c1d00f80acc5e8af3ff4f4e8bc721dcce14c447beddfe86b2fe0b8886934f5e4c9809cac38d4e0863adbea882cc1d56c52cfbed99d054152813619f2cf7017a06dd74c469af3568ed2e0ee6d32e615747074e486b7c2bf8dfb240a634cd244d15dbaab9c3ae65816381bf3e21ec2031ee058d6fb643b747cd159348542e7b0');
INSERT INTO public.onceward_payloads VALUES ('546c42b6-5477-4c48-9f28-ab83e43086dd/2', '\x00656e6372797074656400e1cb022218b57313295f9800a1d5f30a4623a3dd3ac259b45263ee7c285a20a18d4c90c663bc855b560e46ba3ccc154720c8fc65ad705e4b63d76ecf40353ad6a15d04b10927ef5d07d36deeda5e3d40c3bd811fac067285e772b38543b01b9bb6caf4fb7683055235420fec3893dc8e7ffc510adf6370aa9f1364a60416c285c110c9a08e91');
INSERT INTO public.onceward_payloads VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7/1', '\x00656e6372797074656400e1cb0222d6f2af5dd4d384e922017b73a6cb5f744cdbafa68153f6fff61f8c26dcb930e36182baf1baf460eefb95845aeb96475fc502ee992d7588f3f155d5e5b9fc0bef4ad9e21a752bbba96ada8de5031a3d9bfc65341957b118bb5cab8b69de7c9caf042c5cab77bedd6f30c47ccd2c89d36caa1d59b4f1b3f4c5f8edba69373cd0cda95fd01c524332a16d23b89ac3eef56a003db635c3d9ef44a148360ce743cc8cfc71abbdda885045c5ff0e9e086b66a56a534927beefba53e8e3bca9e751ee5086e57433321d2b3c0e2da65bf83820f0bfaab417190aa3905c024b28025d66b708f2aaeede212e21408cdbf80c85600e656e4b4a9fc896622b05bcbda93faa4c93a4dcdde1758579e3efc187a5c1c6b97c1ce6174f42b9980828');
INSERT INTO public.onceward_payloads VALUES ('b63ee84f-011a-41c9-8274-d1f277f423d7/2', '\x00656e6372797074656400e1cb0222afdbe0e14e527e7c07815e58451f0cce13dd65c723701d0ca102cf89ff0c532e286d61a00a9863c5654191bc8cfe64b5adfbc15551f14593a05dc9896bf0863bc5d57af05f89e92784a3643a0829289538282b24461730d0132b0ea644c0c682e3a0dcfbb71cba38d78fd1f59078dd077d9dda5b07881406886f558574b42035f207b99d');
INSERT INTO public.onceward_payloads VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8/1', '\x00656e6372797074656400e1cb0222f79020669d4b9e5eb9f3f5becdb02c578100d34b022d5340cf140132b70cd5a5d07484c70b4d605f7756c66d9263e71e7777e57235f637d7482c6bb42ef5cbac2a1c90e58fbdec2f7c3a071db93d7ed16147e3c0a84fa266710824f752ad96424b180aa121007fe23fedf288ce99bf809b3974c5b6608d7d5e7a9e9382242e5f8b8f78ffa5ea0bf65735475a1216114f6786d8432da8a739f741e97bd09a239169563b34c031bd9310b8d72b7f03bd4f22bb923e43fb28aea1bc11a7f76b81d832203fa8464aa39e7baa3567db5e008a53cb201c219d');
INSERT INTO public.onceward_payloads VALUES ('a0555413-c73b-4c5e-9286-60c5c232d4e1/1', '\x00656e6372797074656400e1cb022267e5862869468deeec8396a3e78f0d323f32734f6d705dd348d9bc37b25bd9d724d2850d5c9d9878c5bf76c4f0f89237be08f39fc6fcc100e911466c99f35cb287f4f23a446f71c1439d38983c0581d9fc31dcb470e9ea01a13ece9bf03371e63641854c0d48b8518e2e4db462c34cfd1ff221574dccb06d297265efcfb4d86c8f4e63ec322fa18c6a219b6091792803d764a69ad20d651096c981cc2f7ccd3c36295df2d9b6fcc8e72ac0675c6ed841c81b6437e85f13660c78487e85d6e35468da0b44ebe6c0759482307a9515d46dd5cce14e6f');
INSERT INTO public.onceward_payloads VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02/1', '\x00656e6372797074656400e1cb0222ac190f1f47a4f77f37ee1874d34af8a085b90d240cdd9972d508e1fe8720da52cb889fa3fb47dfc17225b56d744b4428efe99f474c93ab09d408b3ac0879d66bc79cc8d875f6615205f86b771a83098c43755f352fd7e073f03e5b23a0f95d8f2ccd4c75df95594cf5d2e8d989a2ffe3b2302541f50f130400e62c8968dc4af1491960539498ed87c89aaa9ff28fd889a4c39b519895395fd0299db263346fe2695048441cc602694fc8342961f85da9cf60b3ac44de2b2c06f27f45400e0ee89c5c484af21d0e');
INSERT INTO public.onceward_payloads VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02/2', '\x00656e6372797074656400e1cb02220b9425c6bad893b82c7042bf9eeb66a122fa1d27b2df87f98a670b857a2230deb98875257ddcbcfa8285e199488628da0c6adf040d66af798f95eb6e0127473daafe512ebcbbc9a9895278d5c58e25bd3147983a83fb70a3de24052cc9a7ed16aabfaf873009671d9f28a88c545f55ff40c4ead9b5370c42eff4a3ea0912374e542c57e6d84bbd7c35c2c8b61d81051cb1af1241b54823d9738f1e25c5e3880c2afeab7880de34e74a3d5ac5831b96d3e46ad53981669043524c9b36ae6212620afb24ffd7f5d0d94cbda1d2597dbaf735caecd2b0acdfc082645be16e0937ec707bf94a5cbc9c582197744b2324c1b5b59614701cbcb9b0d1d49f3f0efcb49434b13f35fe53507310ac6114ab12d51469377a8a00e368598e1d7d7c911d0fc4159c92abfe7ae76c04ec1eb2239876a048ab9b629e3be6c6d256d4f05ef479f2f2709bb9e83cad40e6fef1b928c563e498aa28cbf6eff7b93cfe52b4fbdefd65af7c98abe639fe1edc67653e3d31c11c7f9765b9c14daa22e5');
INSERT INTO public.onceward_payloads VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/1', '\x00656e6372797074656400e1cb02229bf8858a2e609b728269d54fb2b6766ae9afcfe070c754f7deef69a2850efb8f43828ae797d55a00e91784081143dd7f7e772531b06c5066dd13373138cbcb9273e5ec4d22ce7623a4603b4a79f4d3cffe0a4d58979b92b3c5603a6f12e9b1a542337225d8b80c0499093d59dce0b6b0bda8096e10197f1c7aa387d114c74d5badfe1eb2dbdc93b7c0745c9e6a5fe8a0686b4793488f6212bcbfc15c754e455146c521a7d77049d997c6f149f94ffff7e2686dab3a3e16f1c59f9aae3fe0796b60cf085d50c519ca1f7d0405cb85fcd964c4f64bcb32e6c8247a4ce5c45b4568c42d25fd366406a9232f6cc26a039b3f8bb203fcf907c0250fb6f06bf0');
INSERT INTO public.onceward_payloads VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd/2', '\x00656e6372797074656400e1cb0222eb84a425979ddbfbcbead30bf88e2ab21625f768c0057a9b00c508f254347e61af55048861d5949866efd4f7987e40c29a0eb487e6ebdd6e038cfe7ce397cba58ea78ce3a350811910bf959fd85670504f6e17b1090f639b5e915827431f3c5ba86ff398376d9d0065b3ef29ee215abc2def49ca83d3012acd1c7f825b51581673e05c9280a63dd3b2b9f25adfa68649d4fd836db0c423596671b861bc305766dd1f3e840d9722561a7fcf621af9368b608b106586f0f25ed9f5b99256c0022addc6410c19d99ef449');
INSERT INTO public.onceward_payloads VALUES ('79ee0d6d-d873-4086-8b87-2237db7b6dc9/1', '\x00656e6372797074656400e1cb022223c6eeabaffca33af9736f9817cc9d2bbb09f5dd381f1e72398921e7e57589a8558cc605120832b1d23d763dfe14fd190f74fb8f95055377f9f834c7cd02a2fefd08706bbad9741e6c768d7294215f895885c377cda99cef9b04a7cae4390098dd1e6b27a03270036dc56c3cbab8f067296e518d4e30551ee1200244d31036e78237a33c148ae85cbb4155e48bc927a7438b341129a0866084e5b254619aeb527ea90f0b456ce74d7adbf71ba1e3086e3c987abe776e008f3e71b96ce3a1536c08e8969789627b1146eaa3310d0d950b462f4478509918fb76946a5a6c33e0');
INSERT INTO public.onceward_payloads VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9/1', '\x00656e6372797074656400e1cb0222652c45445d9919de200cabb063e3f243ce4a30ac681baa9ed537c0bacc420a844876ab4733daace49713ab14b8df2ffb204f041a897bc473061cb3b9945da37e5df28ee6f529de14350bbe74354e43d4f5daa676a4107c7128983744cf6d66768b5214b611c3ea3d5dacf3f1b6fe095a937cb16c60ac66962d82046e1f7def65c8725d9a5b0685e1ae34acdd9c56b72fc941f51e47673c15214715ae35ff49e8a28914e111440b915067be838b8a97f3506d047514939a325acb73fd6f7f69d49821dcecaad6293184c2aa805dbc6bd64c61e00aeb09959075f19a5dfa1fd362cdf4757b2549b209d5dcbedd161b913c13f9f653bf23d64247ff2597ef07');
INSERT INTO public.onceward_payloads VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9/2', '\x00656e6372797074656400e1cb0222a26b0ac98ad9884be3f4c601a299830bcc27d8dede4c3f94b5ada6cade012c90488e6c7ca93ebfd496909de64768a3c69a660dfce6110b368f63b19c1faeddfbfc2255ef4884d705b94bafef7b19152b46207f1e87ba21ae3e547ddd428e0f6170412d48b71cd1270c8ed9f2343da0a56a71a7ff80bf409abf0794323266e96423756fad5092a0d3b0899086a26fec055b6015398df014e3c984849235b472c91e29c6a4553af6253c1d18c812c2fd8826424d702ace651817b28a0d6ad8ce3268008dd906795035e386aa2e70746ae9dfe6880defe927fe85db');
INSERT INTO public.onceward_payloads VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8/1', '\x00656e6372797074656400e1cb02226f093cfcc549cef0e3eaaa47a9a1d6974b26d029098f8cfd0f6d2e2bacf81ab4aa87492a5b73a04da6fb53463943d2ed0317ce72af3ed05c512d3d82363fd9c45266afe621b6ae7b2f0f8f0a92b1bc7a08fbf0712dc8030a1dd9de79e0126fd398fde75e1d7af68414dc286f5c391af2973f1a9c250f943c303b87a279e59ef0065102b55630d621637489ad454b655c684487edd93aad10da909833706b4f1235fcae493c16a80948b021b60f624a991c814b30a7c6dd945db39ffe5ea711f221f26cf20a757a57d1e684de0af2aad86ea6e8e6a6610d6b9865ab58957f05391293a94e9490adcd52061828778a63ec9846c924b0cb714b1a55d92b0b17920343cefcdbed0860e75c53f10cbd4ac22827939f267e05f7890be51703319a6a0f5a4506f737572ef6cb8eb90c720edc2be39c165e2aa5a8ef9e416da8a58fb291fb0d87870089276f2d42566ebf');
INSERT INTO public.onceward_payloads VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8/2', '\x00656e6372797074656400e1cb022295ebf6c33810e63ed6df1b0e4e5c592a782129cb411732e5968e340c23a04ea71137d343dddf8ba7063469e0dc3000006043895533d34d508c8a9816f87248c305310454eef8cdc1df17b2d4064eb5d54b2d254fc04bd078d00dc2efd71c38d5723ec53a4890f57b276c66708e67a09123fe177f7549e6055be07aaef31c25e1dc92');
INSERT INTO public.onceward_payloads VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/1', '\x00656e6372797074656400e1cb0222ba4158df58e27caa0f725fd8e0e3622a5e4963bae437d133c07e6700a4efe69d70c3b8bff7ab915b11d6458845648c488365639c7dc2fa82527b4e5ccf3aa3cdd5965499dbc6676b69be191671b09ba73c1dc6d090ae84b8423e8ac8d57c65faabee1266c3f97a0c7016ea7f52cc6f0abf0aa3cfd734ffc28ad7c4239d3bab33aa6c82efafb9f18274f42676080a04bd274d97fb60bf798dd34b5385588db23e5310072cd1a9dd081dfb396290ee7052712d37f426df201a4c95ffc4789d661cdda7e7aca02da6da5c67829251119d0f805993f697627d');
INSERT INTO public.onceward_payloads VALUES ('5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e/2', '\x00656e6372797074656400e1cb02223c0b98b38b90d51d4e1c0be488aa771f65bc1bf7976b094073d242f019e00951d24e967db58e2a9fa290ed7f0f7c2737ce5a0e527b496b729308e7608acc27a0591341f1db82fb62aff08e4f757c58d39dd8e8028f44be05190b9aa89bbb5ec1f94dc0461f53cb0fc4211a0f4606b198ee55520b4b81020471e0afb968b030a88d5ee613');
INSERT INTO public.onceward_payloads VALUES ('7de796b8-ece0-4417-8741-d8f281723120/1', '\x00656e6372797074656400e1cb02220551d7bd0335b95d4b047e3f41c94fb9ab4a7a823457834e6c34f9820c5163b9950b9cbf3b66885e613eea92e4e88e7177d9b4cc264508cdd0cc70ae5e12465207711a2cca2a81689b694681d89184fdf3fd10b6b2eebfd6bd33de1c03e1b3764cd10e1917a0347b27e041e8944064cd1bcbeb7a4b98e9ff59216416fd48833f25928d1adb08482b2021ac8133481caa3c1b16112b012fca57b2367d8b96396db7229ea719dd50693842a453a95c2903ff38a7d551a64a2ebe33582372f74e10fd82d33e97e079203a72c49f7779be64d3a96c3df9eecc599e589814a4');
INSERT INTO public.onceward_payloads VALUES ('7de796b8-ece0-4417-8741-d8f281723120/2', '\x00656e6372797074656400e1cb0222435e3d82c6d4fc97a148f5cc5241b17f11a38ec70d4da89f604d948fabd80218e8fb547f9362dc9bc716c0367c54a42b1590b71c843f0a5265c62567b9b227e544867199260acc247532');
INSERT INTO public.onceward_payloads VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6/1', '\x00656e6372797074656400e1cb0222e0683fabf08db09ac58abc3a88b0bcbf9f50af157d01dcfe3240421c2ed6802546a3e7f122b0ae782e134aaf3897a254d013ecae2ae910e4ca9b529dec016de92ce70f74f9db00479ca8e64ca33a11699e5dcc15641778d1b225b223806cee1866e44cb05564465c3b409f8668ae3c208bee8fb64f393257ba43a643afccda56faf0c898638743a1520f433cd0012cc80912211518c30c209da5547a07f9578bdf9f7c61d1814542ccc478be4614432f0ad35a110b25ee9ab5a04c7e7f2a8de5a3fb7c2880fdd140d59cc7241c02e0f26ef144514acd2fb499e730450ee48a1c0ec2cf0c7b93339da7ff2de20f3eeeac311ed6e039fc700741e2cf86483963bd5acdf8');
INSERT INTO public.onceward_payloads VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6/2', '\x00656e6372797074656400e1cb02224d4d64a5374f5f7d4ac555a28047b3a764bc413e09b57735b5f718b0ae38c64245b0bc5d7671236800ef6e2dcff2e13f45fe3d4f807c9126a5a42b2b8a9c93e2940925cb6645c45d7d6803f473d33f45261398073285aca821e47de9d0995eb67a9e582ea6eb4279766ec91fd125477b7b29d3df89bfbab49f26585e578d71d2a1a3bcc8');
INSERT INTO public.onceward_payloads VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/1', '\x00656e6372797074656400e1cb02224210ee5acfaa587b524702094a576671bf1fbc4f045bf57fae53951386d8d1ee45d07ef3b9ea7d4f831c878eaad86ca45257888bdc50ea3057ffc0018fe10263a472e2d78ad3f1aa826ecec1e06f4fba4c4b0e652d0f8e885f40311cc72206b2f9a09063a9005701a64ae2a84eac072963adb45d9e354ed520a1f39ccdbbde01dab8b671e79c51dc3ec6995e15ea725dd2bc5ec14fffca11bc963daa746d27950e891c3a35c2cedc16be844fd66bf477bf27bf3551f07e242857980342a18c2ab52e38538f8eb5a3ba7323f2fcab433737ad8424c5a6295c');
INSERT INTO public.onceward_payloads VALUES ('bae07ca3-ec9b-411a-bafb-0cb4e60f7d53/2', '\x00656e6372797074656400e1cb0222b8b1570971f9c2b21710295e851456e2b5c17cd798649649d6bf7308ad76040d336a40919e1524589c7cc7067f4962c12b86bffdf9e25a77b8ed4fc93c7f4bccbf1b05fe33e8cb0f578e4251940dd9b6acc7bb69c1093aacc6274553acc61f8cd9ba3d33432906cf8c49cead5578d144ba3b5dfff1a641410b4db584a2fe04cd1c0ce977');
INSERT INTO public.onceward_payloads VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49/1', '\x00656e6372797074656400e1cb0222676acf1770ead339616c7ac08f626bf897498c022ff7d41a4a97640dae7b03ac2ae49b8fb5a632c5dff625f8dba8d382282f8af367ad8666f6ddaa0c94fd417bbe4b1c4f4e99d0c64e0e93a478ab4bee0b06485aa37b31b6febd9709ce151d7a1194859ed71648bb0a9008df31db5bc2fdddc9935fc6af2b8d59e0ac2b397db470beaaef5dad94afc1310050926883342a5ecdf7a9f26c92521fc3256e12a2a32b4cd07a3bd035e1b18ef06c21adeb673493819f7f4687965a8de8e77e53b393d521868e0ef68c8e3fb2bb24fd7f4a588e22f35ea34dfa');
INSERT INTO public.onceward_payloads VALUES ('dfd10c42-19f6-4714-a1f7-bdf42726dd49/2', '\x00656e6372797074656400e1cb02226854e97bcb546a5f3d5054ddac86845780d86c1180f7aaf8319de1cf7669542fd70d64a13c8982f16da0f083e6efd04ccf65bbc9b139e881bed9ac60a52938d8ceeb349c1cd6b6557d7fbb428f8b7edff8aecb095f3d0bbd34805d3f7b6f1af1ef86cc28bd6595c12a1989183b4ba652497107bfd3056c6edf1f4e89034443876c25');
INSERT INTO public.onceward_payloads VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b/1', '\x00656e6372797074656400e1cb0222abdc84c8b493df37a5dcccfef55aec519070cfe286b5c1d0efd2a29d90bbaee08dcb89521978011cb607147ef4837352b3e7109efb143ee0c727c07ede370f3fa7be0cdd65603080712e9fc1e7ef0af37b3db135b415b5ea8d0e02efd06eced462120c201efb1f01fe037c6c0a6b92f0c44beb66f1eec712cf202c976c8c5f9ceb85e30b20ca153a9e7522d9b41aa4bcb3550a0cca4fbd1ad68de880a8142b914e7b64b85f170ab085c9aa0c0030bc15f52e3a66140c98e7b781e77bb3189b633c2147d316748eb5efe47e0b711511644b1c33944ae96202');
INSERT INTO public.onceward_payloads VALUES ('d1cf77bf-1247-489e-b1cb-75ca256b763b/2', '\x00656e6372797074656400e1cb0222e656fbaca04c48a90ab0762239ae0ae4d2a87163e2a3731c8fb83c019b05bd9d59e2b5e3cdd12af9bf2ce07d77b3ee5e6527621fd7920b61bbc13b406b437e333d243daa0d19a3a723ec417f1e04d94c9263b8c78c0a2237a9869ee6c7a180f4a34c903293e6b74b4b7a3467a5938e61a1e86f6218ac5087dd41edf0f2173d3a77b5841b');
INSERT INTO public.onceward_payloads VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/1', '\x00656e6372797074656400e1cb0222b411673483ae030627dbd2a0e409068811855dd07f7d0a4ca6d90b96085a2db98756e253cd10369cd6ec8b2a67923b13a8390c4a54a28466df3faa6abf12f1257c3bf0b8b2f004b3aafd33f3c1b630491872e2a2f8d155f743e40fc175fd014e2dbc2bdab3b3ae99751b1b11d3056f08eded4f4c4efa40942a05f3f5fbdda89407294f01b34e225847f97dab330b25ac7eeb5bd1ae9b09dc404b3904e87ae705ba1a1ff9498ae73cc627d151a2aa1e2b86fb7985c9c016bc9aa55da76f9223b649931cf6ef54dee886f14910eec3a01e5b075e6a8068189c21bac348b542da877c6b1b38fd24bdcdbfefd624f32f55456724945fbc71b11f7242d84431c2c9a8568f12060d52a05d25ab4276e5d82f810bd36cf558c5f3dc6b2529ff3fd35b5f782ba1aef32cb9fff12e6e3d32e28645');
INSERT INTO public.onceward_payloads VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708/2', '\x00656e6372797074656400e1cb0222309cfc82806cb2ea372090e012acbfa2e32c3bac25eef32423c7464c8770def75c6e1a80f2a401a5dbcaf885162d2aee8f6c1fb18274d85c58e48a912daa2383de656911e088b72cbac0a308f75d2a7c96413637acd8450ed8c90ca5e031606ab56e91c767bfdf03eb53cf8815fcfb016fe487e3730e84b1a7860a54e8ec3b271c32');
INSERT INTO public.onceward_payloads VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee/1', '\x00656e6372797074656400e1cb0222883bfc20eb170ae3c9f7b4451ac0a69e91c08bc94f84d24b50ebb800e6bc565aaeabd2439c67f497e78856fea8d441a72b42fdba6ff2fae07588699eec84863481bc0f7146fec489a8cd8c9896d388f40dbbe1bc26bafe3e6f7430f1a9b4b94cef83acbb5f813a98526e40aac940a017f0f0113cb49e0377a771a45701570bf12d6e8f3fbc4784794108e5169d2db177e80c9dd7ea1be74bc6efc35d9ab19ac327f4dedc1f1b0778bbd6c0a622d76a7e46b7f3f9dfb060e88b103f88c1f9ec458ab1c2dacf73b68eb11016a238866c9ddd9ac449fabd64b38cc3c4');
INSERT INTO public.onceward_payloads VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee/2', '\x00656e6372797074656400e1cb02222c46da4011a2d52a95282d1f919adfdc07d4f04f354dd5f2d5e239b8df080ea36c2aa6178c2c5487c7d5cd95a0e89dc3a2c90f48af567f3f7038b74f9ecb16df59b72c9142709dbedcce72b66e8b9eee1bb65620c13c5cefe0957c51aafb7e808563c0257f2693eabf59007e97429af6a53b3faa8fe38961ce8f73fb');
INSERT INTO public.onceward_payloads VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313/1', '\x00656e6372797074656400e1cb0222e6684df819048c79d43cc720f5882121187205107034c1c4f10fc415deb458751b7afe151885ef868e114fa301cecf56dd867888a617e214cec52d606bb276c8f0df076ae9c4987f31b33bb73df560eda1b38a57233dbab8db0c98f8b8f18e90b1ef6fe7f85a4a70ae48170c094debd9c2d41d80bacbd24a07d3b3d304087b2126ce45818d863fca36cfc0505bc50cec21917efaf8662eeaf037e541dfc50435ca7daa54e462ef2033a2d34cac0133899a8de0962de9f18b688070aaa54481b1668c6f692c7b1e41e5ba1d1d798956805d7e9b395c13b216e2adbb542fbe41753e278c1c');
INSERT INTO public.onceward_payloads VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313/2', '\x00656e6372797074656400e1cb0222568892930c62c6094590fa296d429bd63be7210e8cbd3e44558315f2ed8b3c60fa8d7f578c00e79239f1df59493baea3a24dc48e0f839d8b518872ec4d448507186864322fdd31386f69f0d16be07a2d3e94b295859d15e29aa9fa1508f82f41c38ccbc33792802954b42f731dd8acea4948f4d113e83a631f1cb2ac');
INSERT INTO public.onceward_payloads VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329/1', '\x00656e6372797074656400e1cb02224295ec58c8cf6b9f62bd3979e709cafaad9a4a09cc833b049e71e9cd1921f8793db34a6d6a991b40d118bdbcd44008ce6ece2032a00336c9bf82153181881492bd498030c86b34a1420bd840f95810f89590303ffcf2da49f9ea83e87c6b740a94497487bf7951e7c367e4e21d6c946cea1c4accda4a01a92b7b329a7fdabe8d03dba16004fdf5ceaabe2f57744cc2a4f4d6c039945beda78b186754e028793f1472a8caadcdb864c8f807c0ce9c80b253e60ba1437277c6f3549b7c6825f780f3085655599606ec30b34bf1c42f723c');
INSERT INTO public.onceward_payloads VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329/2', '\x00656e6372797074656400e1cb0222b83a009cf9d4f42ccbd002882791902ef70216dfe553c101860727e046172b537d25d0f1cdf8571491895c48233ac6b7682dd6e1c16d4ce1186f91920618b2a5af505ab4594183ac130163e86f85257a402fe0d66bb4d0eade5f36fb5ccf4d5d1779483c27c1ed8f818dbc444084323d178cebbfb5af0cec549aba2e86e5d4ac3a00');
INSERT INTO public.onceward_payloads VALUES ('6f5249da-987e-4b78-960c-211657d40f7c/1', '\x00656e6372797074656400e1cb022214a4e49b83cfac0f1a2e50ce8f2620c281f5da87b34900fe81791d64fd0cfc0fd408229900cca0425de2e510e602cce748132b3f53db642c060879c9b3260b3903cd19acd41d3123258b167d2411f07bcc710f691044e0e1bbb1f5bca20cbdd23cb88c7bedf55fe1e83a7531841d9f8a2598caeb73f35e527bd452ca074457ddcc6d233c67b208ecf2103c2bd352647eeb141328f84b07bd08e7c2623654f9418ef786f35e8bd4fa67e5f86d79986d4db8d63b4be7749a0b6fe5c0a0df59e9d09c839db637f295f7c0fddf1d35f1aa2f593806de08b7e7666288371aef81ee630a641df972608efc3b6860');
INSERT INTO public.onceward_payloads VALUES ('definition/db8ff7aebe9b196361db14fe0fb8e271', '\x00656e6372797074656400e1cb022293832d51c072deca1b89620595515db51419ab2f6b57de68f0c11b74619353dd76a481b038f4b45d547e12d37793cd809510a8e6b8b2330e70e092d0d780cb79f9ea0ae7633f91b1542d01d0fc23b2df3623a46be1aee8afcf68480d3792db962dad9902a53cc5bf3a7309182d2bbb0b99654fd97a');
INSERT INTO public.onceward_payloads VALUES ('6f5249da-987e-4b78-960c-211657d40f7c/2', '\x00656e6372797074656400e1cb0222d8f24d800691413a5b9414f47c7ce0ffda60a9b81bd79aec902f9490d2e1883df3e0fec9c195a8625ab1e61b01325379e75720e4af0e26a9ec4432b6e15d8c999feb30fae5564ee3e7f0ce2ac04a185f0b713b3a506e3f0d9d7a7ceace21fb378323dbf508fb435bdfe9b190343fbbdc70938b37becfcc8aa07a9ee50854c31c');
INSERT INTO public.onceward_payloads VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387/1', '\x00656e6372797074656400e1cb02228e0ed472f8a48bba7fdad88f74fd95a50958a95374acb05bad089f7f2cc586e74263ecfa65c4b9c73e979c1b07f36140817b3cb71f91ab788f3cab10dfc5151292fe9f56db7b042dd260cec8a1cef5484e9d6e1e2710d15ed3344c48d2b6de528bfbbeefeedde85f441005b464db2ce374bf71e05f7006c4e70aca27f5db3cf41cfadb7a005510c278e12d52bde41e65e7ed172f70da25df2c591bc0cf353decbeb96c0402ea340d5c71f18d5a2d71fe5120ebd8332f1a34fdfd0f312ce5c9004640d9116b087e9e583ffaf35dd84129');
INSERT INTO public.onceward_payloads VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387/2', '\x00656e6372797074656400e1cb0222385864b6a7c1c561753889ca4b6ba5437dfb9fcc1ee292d39fd33e087f9b2419cc14b058ec9bf9ef47b9a6742939180f058a5811c51cb7fa9af428f805bbd598d82dce97bc334836cec142d14c53a20eca2b79c492cd4b');
INSERT INTO public.onceward_payloads VALUES ('8decb62dbf8ef66aa810e1aed02ebc70/plan/01b1c0ca06ff14f1', '\x00656e6372797074656400e1cb0222349a82189a0d811a9b19c3fd013d1d7024cef685e6e8ceaff9c5cbb1ae5c8343399e8a61629ecfc39743009bb229e8ddf6c00827546a7369d380e1e6d1721d84935b9856861c95936bfa7b9e7e1f7d5490ee9437630868fbb82dbef28edd0807a5a427d246f6620918a604137f663e903b403a7987d932dcf13c2279b408cdd34806ef4b53a6d04aa0db300027c6c31c09c00f039bd36ed574b73bb99e3203f75095253025964a4fd82aed359462c61dfc769d83a3e31df7589629b08939cd0d0ad95f5e7c4d2e51273eb68baa571e5ef7c740352187c4dc30ca84212b98be276649cd73517751ed3ce471c1ea4f25e32e');
INSERT INTO public.onceward_payloads VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4/1', '\x00656e6372797074656400e1cb02225e7efd78c95b167b7a1b132b08341f0d9762d501ef0b0e4fd60d093c248d50b24e9ec9bbf15a33fa71ffb548054ddbdf9f849bbf830ce1391d5b871e0dce0215c8a6c5208e3041514b61f1f8b2a0a64404b3e563d9970d4f115d9e77d5d2b854a0ad9a383ccfdc5c5355655038e84f8ff4126493a37510eadd552f1ce052df5642cd3b6b214ca433176eeda4dc2d10667a1f3468c03d5e0bf1d2403d760fd028a97380cf8f50c9fed0cf9c9bd05bad77ec52055e24c1a71d677cce74cae5be0c8900283674b2a16015ef7199e87310');
INSERT INTO public.onceward_payloads VALUES ('definition/34cb343bcbdc8eca2e6575751fca04e7', '\x00656e6372797074656400e1cb02226280d12f20a2ea62cea0e958fa72af4af834d7f0456179f9f42efbdf87fc2c4728c2ab86ba55b1dbae4a2ff4d49787f5c2111956e29d870658a503d64af3a970e945b8aef9fc78d9ba4e18403b1f28031488c70166c51e9702d8e6876614b9d56d73fab0c6a2b74ce58d01cbbfd2e0a1268444a7b13887cb108a18d1d7e43933b4a8d293e29fbdc1eb54e76cf4dc3ad94445f92d74af7f24b82f9c7b97e0f30e2eaffb908d3f5bb71361b13c54e02f186c8b10280982f73f31c7fd3d9dc3d12952c122024632e94b4b2093066917c4292d8c0027ada33ba10ffcbe7f2e5c7a2035e5a7d87cced76eef27eca3ad01e57d0c2e3c79639d976c1efefefd4da7522c6e04f8cb54c8fc6d64e829923e4bffd47c081cf1a3fee15daff42e47d13e1ff295f8b1ed1ec75b10d2b68e924fccb0e176758a426a504833f6b1f19b33c8dc88bace64ecee693f8d08921ad00e3cc1c26ebcfacfcfe28c992de47a12a7ea7510d4fe52531631adfa22dd7f03ef9e970351c7');
INSERT INTO public.onceward_payloads VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4/2', '\x00656e6372797074656400e1cb0222629226a5650cac9e60ff6e3c6f7dab4af04a163eb8d26503b23cd35bbe458cbecf106984aae4d162fb751cb81a590115f4272071a2113c7ab0590a9c9750857f46cd6f4cbffc967728a5f151ddcbfa8dec73993d9fc882bf4403c4fde770e9bcc374d1411a548fba00ac682867c7363ced32268b488e0fbcb6636ac9e8de754e5a55');
INSERT INTO public.onceward_payloads VALUES ('acf6f300-8562-49e5-911f-af6401ec78d6/1', '\x00656e6372797074656400e1cb0222f1ced4249d5420827f266f23b738e5dfdd72d46ae0242d88dc82c68cd31d6d50ca8da8cdd5629f8d47dd45e80f2218600f9a38d1b1bcfdd0a519b616af3f7fe1b15528d6001533348980ad643317030ec9c2c1b2689b578731585693697cde673d0708e0bf53da0e9b824d85d5dc8f256944a7701b28774ff1152f187e00b4222e9096e62c7adea8fbdb8720df193ce57f1c17abf7f1e47d41f4213b5509415546f4b35e50a4340aa45526db962d72a5ee390467e2fb2dc48a1937b103da3efb8844c5c45f4362e2ae37087d98212258115b30e6');
INSERT INTO public.onceward_payloads VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a/1', '\x00656e6372797074656400e1cb0222974e9cdb3d09717cb69331a8955eb6649fde536ef58b6d0d88bc582f9d27d86005ddfb3ecf90c5dddefdde4cb6ba7322953abb9e49ec75bf4ca78d6e5d9ad499245c28fa7a6bf1d5e90d6823f3d391e9b2fe66b38ebf8b2a06a797bf703ef4af5920bb06665433bbf59a9f2815a3f2f6d9f87c2175cceaa446c200da95f5fda956deea580723771f86af1b331a73802ba5207fd49d6d9d95d8d0e9b4be4a081b942ad65d53f503087e17e8906e9d05a1cac202d8f797458a71d900f3c5ee9789eb49dfdd4cb121fda7a22b2ef158e41a67551aac0e0a4b');
INSERT INTO public.onceward_payloads VALUES ('definition/aefa2948bab09da35b9fcfcf82c5dc8f', '\x00656e6372797074656400e1cb0222d097c586915f026340b4a8a5d162aa71dc109d30e34363912c741706782a94dd5a6ed96ef1ba48149e4001e63fc4c2ea22a8b52869a379e2e4461c148c8dde14847d4ef8d57f2c6c35cd8ce517ad0dcb02bf6e210677a829b866b4eeec3191f0d4460b9db8c78536ac62d55720f331bfb40f6cbe189973fe393f27a1b522d4c6b845f238545af689984f7aa002c001472c946157ba9fb66f328e2e116af0ef1c6885878b236d055176f6e95901a770e99dfbc691f7d80f5a45b750b3f5c292487450fa90ca46f6eccf133b2c59db91f93faac65a8fdc02692bad1868478947fe03ae0e2434e740c4fff11c07cabf03eebbb5a0a3a9781c7f295063d1a5f5f512deef445920d4f3935aafc2fdabc93dbd2e274e7fd7');
INSERT INTO public.onceward_payloads VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a/2', '\x00656e6372797074656400e1cb0222aaebd0a34c089e2c93957f2b9acb951e82490af1bfa8185ba381c02631fa27b1adb4fdeb663cf1f0182559f5781bd9b0fbe7f74946a11e5e82be9f956129b170f467d008a5aeea6ab10043b04d4710f69d9bafb5a65b255a118b943eb77e8c8c03f69f27c3f7e08e486264c55e8182aa5d7741627b8bcf21012c21a48d81980a564b54a0');
INSERT INTO public.onceward_payloads VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff/1', '\x00656e6372797074656400e1cb0222c93d3db95fc306ed76f334b9c6d5f424a56c07561f5c974674f3bc09e5d1873bf8d5ecfb982378d68bbabeffc09a68283b8b43a7b18e69038090f81d07b00b17ae15334bafb3f056d98793a811d56985de3dc3a72a99b319f23db82fd7dbb7d4ff627dcfc7813c6f44542fdc710efe382e930bf61a3b972ff00de8a0e77049ba7ff116698a5a331c6ed626c97656d2cb79d5c3ad5599950630540f2a62805e914e2f5e3d5cc76555f3d0ac8d9d6322df3b6a9e8c7f7d06875886d800406ffc57c9005ebde12d775a8cd550bbe3d1fe7e751cab00');
INSERT INTO public.onceward_payloads VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff/2', '\x00656e6372797074656400e1cb02220a4e3dad347bf2174aa9474938dfab2dc4afe0f7d5e90e05a47d893359c8160ac60aa6d01afe1edaf200632bf35eb262cc6bffa02f1d95abc9ee4d8da7eb2cfc4f809f3375d1baee7deed8a03088b1e617f9af1c40ee70ee36bb6cd6493785b5795e3f64dee961da87b67e390fea91158d1472176550714b30439c00ce1c4532c171');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/1', '\x00656e6372797074656400e1cb02227afcb93dfd0da33dde016fe2356adc45fadc80b381e9fe7a5077808accf27c2b0092c779da366970adc3ff64b7e83dbba7366c76bed5dd81985d094593b51412d36229cfbc91adc1385f6ab0dd1c9273d2e5ab3ab29d055e0b48f28af1ca05e200fbdfd386824c38930349d0b2d4a5a611bcba7d74e81d403ecb869107f2f1b0c9e8a98bda29ca48f3b03b074d55a273d47291646cb5072b3eb13f000e27ead7cb1cba16d521d9d7661a705fa7cedefc0d1c637f7f02a3dbed41f7c8f2eeae6ac9b517ef2bba354055a29e6ed6c282e60cf4a68b');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/2', '\x00656e6372797074656400e1cb0222b8fe2753dbec352bbef35b09e9b5cc45ab142ed41e9300598bcda67fa7e24aaf6c6577ab18b8cdb85b2c9b29c978d4d124e89f95aeeb4d00dfedf468ffd163adc277bcf1f7c2c6254f7b3428e561c439331f388ea0fa9b9af8bd9ebae6082c6a703217f6f33b3aa8b8484b4d2081dbc8a5f07b416ccdd9fb0b3abee4d8478489d88496cbf0b8b508a24b8c0333d2');
INSERT INTO public.onceward_payloads VALUES ('definition/cb15a39507148f4f5184471e5172dffa', '\x00656e6372797074656400e1cb02223b59dc63822a1445bde3f56b6e28fb7acb5f5dd4141796d2791933bb0242a8c54625510aa7330091542069a181b43a86cbb9ca243b9612bb57e47f3882c020f86d3febd5cb8bd8b765f1eea35aa743613e33e6446c3b4e69cafababcbd539fb2d993810f98be0fba31ab0d30572f35f93237f7547e082869724d6e03f8b9730cbf5e138211f138935356d2df4a1fe253ae7413bc7f500df4b8a58768a05631a4a541f27a42d66cdc40eff42ba8a8f7f6f22b489d7764e8f1f8a8d4e391e75bb5d1ff8caf901d2b315ff5151c70');
INSERT INTO public.onceward_payloads VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c/3', '\x00656e6372797074656400e1cb022236f4d4d3477d0445746b44ff01e774a01fd9176e4ef151446258ef1fe5a1bd52cdb875a05fd799f13f3a68864d7b587717b88a4b1eb39f0df97a5835719649b91fac6e555b34a31c70d9492fa227856496d3679334ef5bbdd73baea9d3397195f645202ed57906fa75a36b0af9f9ac235deb593cd2bac47b308cca19bf0c9b2c');
INSERT INTO public.onceward_payloads VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af/1', '\x00656e6372797074656400e1cb0222a6b0bb2af5d7854b7204205c849031a153717223389ddeaae8369a9382edce486545f9904961ad248b1a8f38ee44fa34933454132a5beaabf8c52781ac748361f0a6fc8b9727ce6dfc90245821ee15098b8016404b363cb38b752baf73532259ad3ddc43afe2458904cadba735e974e141cb39905e7ef92ef9c49c7ea1ab3175aab58a3b578a7677580645e17e894d2c88090104b7ac9e0b4b60e43e2f024a652da93828915a866b6d5067fe5cd62274b12a3da6efaeb3a012ee65cd8b27a28604221eb70b9e8017a2d940ec71a0bee88f5d48');
INSERT INTO public.onceward_payloads VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af/2', '\x00656e6372797074656400e1cb0222326c5a34dc89d56611e4c5e0ca6aaf2b11a36ecf87c8d9482bd308c37206ecd49751013a5c33082da6c72da39aaefe7a742e43aa2ee8a0d372463ece21971a9185d0011fbf8adbe9293a5fb994a8fc8266955d4f0abb945f213b3b510eb0a71b2d14503a6677ec2b70d0b27adf3af04a6c3da742fb709aafca05707890ed7c0ad58e');
INSERT INTO public.onceward_payloads VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/1', '\x00656e6372797074656400e1cb0222bbaebc5ab437286b37819fa041072effc48d35e04a715d023da2ad770466782b7c64015b96e39c1d1e408c9fbc5c8e1b4c94e5e666281320860401b699bf845c250e05e560cb7ff3014f1fefb0570a8f1bf8e4a6a610640adaf28c7775e72eaeedf4632e969d4ee068dfa8c51086efb92502f18ad2dba43a9bf4f66ef406ec8c8be3a0a792d3334cb2e5122d5ff15c80279d75a8bca09a4b6c252508ab541cae62ddc39cef5c57c70721c9f80ceef9c98d61722f2bf3bb45b085c9856c9e370c7c3d9745ede77b5cdf0aa226adbe1170eeb1de');
INSERT INTO public.onceward_payloads VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9/2', '\x00656e6372797074656400e1cb0222d1c7f94ef002e41b5c464c56c74109dc8344bd34f39ae978f5619fc1ad58c0fbe689552c31d85eb8c0303e4aceeb4838b1e9506d4c554ddde0f1ef369c5316e7834144ceadbc835dfa333741771bb67010e235c04612ac39e3263e4a835b8dcd79795e18b3aeb1419aacafdef55f47fbebc75bd4646408d4626636c2dd2ea3412198');
INSERT INTO public.onceward_payloads VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13/2', '\x00656e6372797074656400e1cb0222acb249170dae110ce8e2f3b11b6f6fcb01691bf8aba0e71732b8413be2fad761fd58a7ce6e2fd663d69a0b0c81f662c0e10a9cc0a37130379d6d023ac1184641339cd1fdfc1b402ccaa0d0445ac2a4cd19240d5298a3c2d45f464ce53ef7b47ed2466ddb40bde61ce65a67bb0cad0011d74e19482dfa8d2ad28f29b2b02dae3990');
INSERT INTO public.onceward_payloads VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3/2', '\x00656e6372797074656400e1cb0222e460d2ec5577a0a74f1ef1de445265d031ce99ab1d0d974407afaf42da48d2a6961097db14e3ce5754764ba690e89ac58c43fd61f49e4a578904340db9549ebb9c97f94a8783ed56c0343313c7acbe6eb0a910b01fec971a2d92d45dddf245fa47aa2ef8d75c74861a2885c110fa396d0ddf129e312ec79f4a2dcd7633fbe9f5fb11524c76cd');
INSERT INTO public.onceward_payloads VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52/2', '\x00656e6372797074656400e1cb02221fd1b7a018198680a930d758249f72d0d758bca4d992377d5dbc2db23e50319b414f6cb7c5c2ba9498d76e1064c0b2828386131f67af3e5c395bb5c9b20e7ae63b6c4b48bf420f1dc71506f31e36954693c548ceedca417a4862b8bd446f4f5dd7c1a4ce8d9a2b63a84cb1018b80dd37ae5123b118a044adf867394eec071ec6e9ae');
INSERT INTO public.onceward_payloads VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d/1', '\x00656e6372797074656400e1cb022211ab124f3e9c54a3b0da375a8b1e9e9c939a203d9f567b14ccd6f4e2735334941ec370934f25031e3afa38b348fa311c55a1c51dfbbfad7fed2d14e752ee153a8be098e3b414b3ba1eb9366d0bd110dd43e23ca30592d251a40481bb773a7bee911fb90332006bb0a0d7717a3f52aca3d5a5985c5c5998e688de306fdb51f362fe106dd55cbb6950ce8666688367d15fda22a33a857f54f05bc51c6a0f19d2b9058f37901f4566b63f87aabe4216aad7c8f7b67a007ae5e7789deffe439fbec375f6341811efc39470229054d944adc2618199');
INSERT INTO public.onceward_payloads VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d/2', '\x00656e6372797074656400e1cb0222e83b9e2d7bb723b2f5f4ae402af7096ea884679f2fc36e28043ae631ad2a77c1390a0f8226e6752392ceaa7eb99e803afe9d14acd73adeb5acb3e66232b5b4ce1d9bab23a5c99fbac224853b34ecdbb8e2a6cb534b6ca7ced89c3728913e0ae06a7bdb9b0f77b203fb3b09e402f2bea74aa405f4e7e80108cb784d723d51bf2ef024');
INSERT INTO public.onceward_payloads VALUES ('11fff428-8f4f-4570-b944-c04a034131f4/1', '\x00656e6372797074656400e1cb0222c56da2fecb734f94b893f3b5de3c7b881c386349d1251df26d35d7f291e21a9ce74012c3e389d33598795dfb214d8830e7be67fd1e58f9df13885b38fb584644e30af47348eb6aa7a64fefab5c3f4bb496fa0718c4f7e8c35ecff326c9a372d783e3b46430b3fe45c3edfa1f43191bbcc6c086d33e670dceaed60c7f7ef0178501503ee04c3248e809be11f8198a374322bb2a365186d1665fa7e44d33b13e44e853c4604ded0d7bdf1f7fc30147a267a898d959dad349d34eabc220b22efd966c8396d94590c1410ac98858de19984e7451170e94fed9');
INSERT INTO public.onceward_payloads VALUES ('11fff428-8f4f-4570-b944-c04a034131f4/2', '\x00656e6372797074656400e1cb0222f3626b4266a1787e3ae1da1ee5ac7f7f94a95d568d55bc2443f2b507d44653328453ef0f364bfd22578123683ff4c0df9b6e7fddd5630882375f58ddd57e808dc26b1a7479b810548a17c4bbe66c9dcdf11c3e7f41e4f1640fb9f6dfcaec4aaca826b783203e1bd62dc5ca38fff1711e201e42549406b17fede8862cb987b24a5c8d');
INSERT INTO public.onceward_payloads VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0/1', '\x00656e6372797074656400e1cb0222a2ab89f4b81768c108ed89562639931747b20ce9e5b4abfeca03103164abd2df8107212b252beb242904a724ecf2b50cfd47bff46e33691f6f35e46ae394c351aaf3ef1e827af13471da2fbc65ab387a257f521e067c7061410f9ebc2418ab050a89ed39341cb1f49ac3c96e21e0531315d4b815f4aa163861cc09fda6ad7f2f6a177ee017a68a70053f646a63c3db4a3befbda02921053daac6e55ab681a53bd56062ebdd3d56abf48f1de31487b2ffd20d5133878b1c1c6ea971533e57f31e4de93b44221932c768d585511e141b9f99');
INSERT INTO public.onceward_payloads VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0/2', '\x00656e6372797074656400e1cb0222b8a4df3309e4e4ae1ccf7b72945bf88d4aa22470665c546bf69140169173ad9134de78c1dfb0ecfe1832e52bdb8ca615ddd59bb5d11b9ed203ba3b3a4b929141cded648424fb23c669b54eb016e7660d7b2dd04676c45cd77210582dc9c3401c428c4a085f81d1e3274d693a5f2e9e4655ad0f54a4cc2e96b6d368af8b3fee072c94');
INSERT INTO public.onceward_payloads VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512/1', '\x00656e6372797074656400e1cb0222a2c14dbfae2ca1f20003cbe78f1d6427a987412175690beef23f9e34c9e6c8f3a007a859ff7a3a504313385fc8f4309539b3f089227dad1e47c6089f9c407df49f44da5d2be381e8d4b12406fca34d28c0c7473f65b7274176c1a8fe92807d5164059a54928406c0e58e3e7d40de57c4e3a31c6b4507c0f6a67ac64e295e699ef5b1b0d7c4b6fb27b586debf6f3ddeff1c9996f9cc227f7a127533f0695c4b01bce6699b65ce2e859e92532259931a5c7c4b3f093aa1b93f5333bc2cd01fcc5ac8147a8ccb63cc50ba07ac46acd81dbcf4a0473343b2a31d3111');
INSERT INTO public.onceward_payloads VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512/2', '\x00656e6372797074656400e1cb0222170187883b5d41276799910e82165f885e79e8fe8c92a949f89668d3f8db1e5a0626067be09c3fb0b63ea72985f6ac886d553e3b11d8e3f86742cd51c200384050b881392a1e5dcf7462c1f29065b50ee4362d2c2916fb920b2745d89dcfb43c160df6895e7851497fbc9b74c798507738fd902fa0655f798d3da95a51ae6dadf48c');
INSERT INTO public.onceward_payloads VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/1', '\x00656e6372797074656400e1cb0222be5070507f436825549215dd0483765c667ac7474f27265906e8272a940a07c19d98e99ff94dcdce39c1a67f8a507a9ae25d073324133a9919e6d11dc9f42632a8b7e253dd472c5aa24b5fb8faa80d626224b999d319288bcde3295ff5aa36427abebc02da30d42ca18b16a106f8bbfc71c4a738713f459fcadf85d97981ad7558db4d4b4c3c3228cd0f25823134f043ebcb9771e93278e3f669e9b7d87d2db58231a83cfd2b1d2cef04b1dd3b52d78411bdd77850a5d7f450891f27e8f5af6ea691927fe13df094026283c8c492c21436d77227');
INSERT INTO public.onceward_payloads VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4/2', '\x00656e6372797074656400e1cb0222aa0b400656669e7deb4f22cd20224e0abe833b4ff5de3d0515c2c4e30aa6984838b6d01b2d6369c0e72f05fe82e8bdee74897c321a6eb084a8db058626f670e9c8496163144285f2ab0d78ec1ab93a1f8f735d949aa49a2fa629db7e6339e33751113120861b4f32c4b47764c7b3e7c67164de40f71d423c43075c92ffc414c29768');
INSERT INTO public.onceward_payloads VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3/1', '\x00656e6372797074656400e1cb02225854fb9d3952c8eae30cde8ca0e23c622a5a97b4af2a729e00e90f58795a446b13975b24b8cc40068dbb38f3be2b92350036079353a5bea59b9c9631eb5b4f37bd11ff44a7f3083a8c73709ff6d5029c2bcf5f90a63964619d9e7ff7ce900e0506d1d722e09fbf2f903f42b82b200afde103f2889f4512888d8d026efa0412dcb1f3ca48bec96ab39e7f34bff7a2b8d409d4115d1274b130d956ce6c50a984d2fb482078956a0dd5c4673555cac7cd196f80994e75b9b460cdecd06b21f311e19b638f1dcac8d514084ae392084ea8cd15a741307717c6d7b3');
INSERT INTO public.onceward_payloads VALUES ('255d9e96-1423-48e7-beae-8ad43d897f13/1', '\x00656e6372797074656400e1cb0222c0c103484a3b731fb5629d6b8479e9b05869bbdc797bf9eb14b9ada3a91dfe3b4c7bc24e369c09c48c6b18236795ab3533c7b8ab90047ed31de315bba30e088825cceab5b84a6efb52da975928');
INSERT INTO public.onceward_payloads VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac/2', '\x00656e6372797074656400e1cb0222ac53e80bb2167d20d001981627dbd3f6a7c736f5fdd1ee3599c5438f9d8a51aff7528dd63d552f9505b47288888f7a0d7677367410c79d43c374f5cdc507c138b1241be3cdebce2f801dc66173d445e2b1de23225a52150f5b7d44b656e00d5ec88b1a8b712e73bec916cd20b0c42a72bbffaa0b6db2ebf578ffb8a49fe3a131');
INSERT INTO public.onceward_payloads VALUES ('4a70337e-05c8-4586-934b-00b75437b12d/1', '\x00656e6372797074656400e1cb0222917e2715b62b9c2bcfc23c090a4c8ba0b6402250fbd64c1b844d7c0303d3c42be09e5f8ca4b77c88319318fa448ab412cd69813494a48ea7cf08016867ed3f553f1afeb02fe75fc3f43fed30c87f3c238f9be5b9146193366959dbd767a0b946b571048f8902d3bbcee621c67d88b7d62ca14d0af83c0d71e525345a9e41743e5d185f31c834ec64316f2dbd13121fcc574218fef2a2e4d192228cd6f2252fc85945f7f3a9d82ff3bd21897d25aea39bb358649e8e2ae6215afa40ad3e78963325b207677c194ce51268cf8136dcb4e7f805a08c61952461');
INSERT INTO public.onceward_payloads VALUES ('4a70337e-05c8-4586-934b-00b75437b12d/2', '\x00656e6372797074656400e1cb0222916215fd4eccb6fd5def49b714dce887e7d95cf417be78104e3479068aa7b2f945402019b9504d0d6c183327f39095f3c854dd3e3e9ea13b04ebcdf0f0c425343acd5570b3e5123d521f64583afb42cdc1c194f52cc7bc7025a54a5542f13f06fa48fdd9627cafb139ad66b4c97a9259a666e6969cf0c34f509d9d24e3ff6370b531');
INSERT INTO public.onceward_payloads VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09/1', '\x00656e6372797074656400e1cb0222d8cc18beb1caf7b7d61ae27e4a97257ad23849660bef8c60234e5ce81b8774fb644d51c10e284e0a73419eaae5f310bcb5afdfd48c7e07ac22d1c9fd20315ebd7f79ecf91d9607fb0706ef569bad18f9ef8537774db9a417270930711636611d7ae2b50c6819aa9594fa14f62e277add567d35df776ebb7c07cb616259a384f36b48a66da7d60ba3c0673f5cc56f203125b173b6e044f9358858c2343efddbe9b5761bd5906b57993b34c7dd0ca6290c60405613b4844acdf7ec506932fc248740b1b8fc964bc32045253a63044542ed2feb5096b0fdf2ebf474374522');
INSERT INTO public.onceward_payloads VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3/1', '\x00656e6372797074656400e1cb0222d3812a98ee67a672dd4bb5e9e9da15a1ecf891646b9af6b4774e9bbd70eb54b4ae076dbe4a7356637028f4671540898291619b61be710e3cacab14394c8b085b16a7779d52c417ff12009b53a190635bf3');
INSERT INTO public.onceward_payloads VALUES ('8a9dcf68-982a-479e-a357-8873f8ba7db3/2', '\x00656e6372797074656400e1cb0222940552fc06c5266de1baa3da0d3b80865f28589149cd094c2bed9b029a99e4baf07edb7b4c7a581c0de182e2003a4569a51b5b33b1fc2f45cd8a59827703cd4b3d44d4680b8f39be503d55a7cf4d2387a5cded490bb4583dcecb6bca4405c1cd4812db7d1168c60d76b31bcf4a34767c963f5c3ea8801dadc43b0b1fc86829a529');
INSERT INTO public.onceward_payloads VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09/2', '\x00656e6372797074656400e1cb0222bb6d509b855da83fa1a1901bafaddea56e139727f860bb378e2dd995c859faaad733fad8708c5c0100fbafa669b2fc0735b7bf0f2304847c268dc838cd1e405897147ee5243f3657149a2b4cb22f7d0d82e37568dd23da');
INSERT INTO public.onceward_payloads VALUES ('5598ad89-4a3b-4d21-bfdc-56367fc427df/1', '\x00656e6372797074656400e1cb022240219193efebd35e551a7d6a16615afc1779f0eeea0633152ff65ff5dcc64aa0cf9bd20f1e3680554ec29b90383294feed7bc86fff99db5feeb6c83f249fe93f58950e16e3d637bf94fdc2cfb8ceda92b9dfb4e2687dc6c75d46ecc207e96e947c6dddd05223e564d7cc51af37b681f648e42fe9819ee94015ff0c16b37de16ee1fc3b6c893164e04631504bdc896685e92a653c88bca4e7c953a419c073825774abc8ab938116959b18e1cdea66d2f3770725fa0c0311c103d857567b5a4053eeadb01e2aafa518469eaefd4fb7ee0841424e30577e0f4b2955163b092dc4dfcedfd2f66778f2b289c1b9025bbcd0ffb7ec79a60698e021cc49fcbe58259099bb2ea29b633f82a96e84657417f9fc852c57095ca51ef6cde4a8167955afea290584ced4163757d86ec28689c64ff5e0428d7444fac82890727866dadacd712551a2f59caa2cc68861be246a018cf0742cb8fcf9f15debdedce7366a1feecd1266455d7b0d4f2f0624659211f597380aafe72ff65cbbbbfcc72b1b545a345e931b5fd7f28c4a3565c2c434ce38464ad3b4415fae9fd59ea6bda6e9c8347ab99ce364c018eb34c56134dead7f48e467219d82d8694740589de93005a38234f6c164b2dfd5a595c5b3a249feccaad6c1ba8217b4555e041b725fccc6d570c78f16b1981fd3e4bd4ed6d71a95d146f21cdb83a7f465be9615ade546af14fc75f9ea81f85b8bf20cc2f93e056c73b50ba6552a3ab6e5b434d7f6b06ece71a7d0068c155a4a265c3adbc580b5d0afb2b948107bbb');
INSERT INTO public.onceward_payloads VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b/1', '\x00656e6372797074656400e1cb02224e668307cb7505dd3f8b6e72e020ac00b7dd0584a5e5f6cbc967505ca8a1b2972f3daeb91dd6a39bd4ded07236c0f10cf54976c5f3f542397c1fe098aa236073ee719e4007f59045348772e51d7000bbb574a449602538f7a16210c379d16405bcc2b7ca8bc25c27daa5d86b4e79dcf202a6b5c6ccbcf89b243547a680429df2ccd32f2165091e393fb087fd4a680894d3eacba9d606b005ba92ef56752ad632d844da1c5713bcc73dfef7cc0daca399b6e81b37504f2cb99662522148381ab75b1295be0e698345e43f4ac6c18f76c58ea8d10b0e23');
INSERT INTO public.onceward_payloads VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b/2', '\x00656e6372797074656400e1cb0222c0af908f1aef14b871d77c41b05164e30702c3eee28b923dafa515b73c8301c1f2d5c8a2d5eb66553eb5e1412506d41caf8e97e239f40bb8101a623123ce95887708cda0c516a3ef2cd2e430b912a1afe869fde37e2f205a70ba285d32b7839f4a8a9f5a12087d2dc556d4cdcb38c49ffb05d6988fc0c925ed75533b3a90d392c92f');
INSERT INTO public.onceward_payloads VALUES ('24b4b051-1fad-4ecf-b9fe-97249a4297ac/1', '\x00656e6372797074656400e1cb0222614b90555d6092ae18a2ac12fe0c06f3cea81f9af940ffabec20abca5dde49f49f3bf9c493760edc823d08d418e7ebc4f7bdc539f8873b30331818b86c25b0554324db65bb08902365');
INSERT INTO public.onceward_payloads VALUES ('5598ad89-4a3b-4d21-bfdc-56367fc427df/2', '\x00656e6372797074656400e1cb0222b43d6137c776cbb9eaee17c1c93fe359008398b4865e86e4426689cdcec8ce7c0445afe23458f2e15e5b6bfc9cba16d884added31c492b9d7851968944086fe9acdf3782017c2984f9f45c8218ec4dd80e30eb5cfbf9b91c12610859239bf07192212699eeb05036b86e132185772fa2fd45a5181eddcc6b9c31171b4e64727ef0eb1d6fa98ab363e21dcde6e1f6f480bb3441e9e18de16c');
INSERT INTO public.onceward_payloads VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc/1', '\x00656e6372797074656400e1cb0222cbe158ddcf3ce822db636bd0714909060f65e34171498a115c9402479ed208c41e42d0a0c70623c9684b9c5237431190be584bdb3f025e3115a300d6d382128a8fd970b2499454c4d9d8a2618e480bb8ce3c5b17716edbe39ce2dac9dc989c974c25a23f245377691457d37e9e808d6b76ce4c33d5d67fdccc6c5ef75de5378a5ecfad3f21856ebbd62e5cd681f4b76a7edf8472a8fdd8aec3d8087128f226e4c94f254e784a1bd04d357febeceaaffd1e03da40c3f8c819a9db8c8ad95146d3ba4903bea7db1187bc60b118377ed2e3c8c5ad');
INSERT INTO public.onceward_payloads VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc/2', '\x00656e6372797074656400e1cb022292cc7881928cd81abf1c7b6c4a82dd2139d187ffa45a7d3d5898c57272d63395a90e31b19ed98c5e4a15abc716e8cf0735f6ecb052cf78f4f198dae3efae2e8b1c866f892460e93394d476248b06bf41d4cd04d4c2a2214fcb8c0b4f552a9e8f283643d78aa0130a8fec4bc79800f5266bb63f53ec8a15f5c2e5030daa35f8071199');
INSERT INTO public.onceward_payloads VALUES ('3bf0f43a-608b-4be2-aec6-90c5c9a64392/1', '\x00656e6372797074656400e1cb0222e15eed64f444d1810008274d40170abe815f3cdcae1db6f13daa05df4bce3b3c5171c735747cfe87e3140e06f7545c62ce36c15d4066110954164a12377becec634793c6eeb0a42636247d5b89285744d05bd2690639800a6241cedd5299197274e3c73b16e5914261a4bb28ca2d52be5b8bd87a59ecabb62565cc9cf20852bc4042377e09f090c6485e5e65b6699ed32a3d621b9c8c1600c0e4db4b6d0b5c293e49a937978b7c9f69909d6821a3dad17116d02f9feb02e07782d1bca3ce724bbb1e61e726dfefe28d51fd993e7b7a302a40e235e65b70883e606b5582444bcb76002882ce558d0c9a271b12f4020b632283d5877057967b377131207c2139976aba55ee3b25e8e64eeae590c659a041082d160e5887681e0087742510377509232398aae2db24b4569ef8169e5b2adcafc2ea55101ee8cc05dc4c46f6a7e40a3741744166d116d2fd67743e865f65bad5c2cf492e43a2a543e6a7c37a421734d482318a812c4399f6a8ecb9e9b9aaf9456a78c1f3f32f3bb7ca06daf1ce6546bbb2750165a145d2b45f7dde31ddf7f9e1c487f1287b7ff19b1126170e554f520287acc397f26c1ac4af74c48593b0c3ab22c6de2369d55d82314b13f78eeb6024de246b35c2c9436fa34e4e3538fe93ab0b95e8a27be21e18761076b2283d3de233e8f673d4fad0ee825ab5664e0636f68ee84b06f1b2578f9931b992c975dd955006e3ba3cd64a0d7f43c3');
INSERT INTO public.onceward_payloads VALUES ('3bf0f43a-608b-4be2-aec6-90c5c9a64392/2', '\x00656e6372797074656400e1cb0222e7457b6596a1389ad4c2e60eeb23626f12ed2e83a162da019df6c8ac9817f8f7eb5e41f65f1d09b89c88979561a1ad80b83e05694a85d6873979c1334989ffedfcecbbe566a5ac8e2f63f1715d6c37d5e2a73a6b1119002060b9484a70367de786cdad514d55d7f9554cb0ead605542bcbce7b59197f9c844a2bace87217398676c0c85db0c44286347d1fe5e76e6835017a4d9f4daa62db');
INSERT INTO public.onceward_payloads VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5/1', '\x00656e6372797074656400e1cb0222aa8e0e431013b8a14ecb3ee5412103bbb7d65f4b8da5ba20c221f28f7eb78f3bff63763d2ed912e73018b83370e70357f927c03db539e26c2731762f2a5ce1ce6fd3473efe3485202dcfa2b2e1f31505e21096eea01bdf7ce88da988939b1bfe61e7aecfda4de4111fda2887dcb586d5563c1f2de2ab3b4b238e15957b90eaa32fb9f24b51c8a36ead5f10e81fe85fc9ca60d22112db7dbd5b9a68a6423402a535dc4a87d33cc52048df2948a8ec2791869c65eb1fe76d586eb35cdc01ee6c721203555b4d89c4d85c646ebeb439e757236e8045592aba');
INSERT INTO public.onceward_payloads VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5/2', '\x00656e6372797074656400e1cb0222e4055130f92b4549711518b646abef87025016e72f167fd19919ed1ff1a6981c6f47165392553c257ffa1bfd67af5f121769cecd8f65e71d4fac36631f5c8b3a29b71a2be0bf34a80f6cc64377fe2b484eb1c01c2be7eb87e598fbfaf16eef4f3edec5558da5b5d8df657e4c66e98d9cd8f862321d1de56430fd08d92587af8f7eeb');
INSERT INTO public.onceward_payloads VALUES ('33553d15-390c-4205-b625-0c1cabf5a915/1', '\x00656e6372797074656400e1cb0222aa415a36caa280c39d77116265489885f788d6cd3c1720a2b0c5cb47652ca39338b7a83f8009c66a914e9405dfa1129721efd6c34dfcd07884791827b71a6f5dab9ee1b993648447fc5631a24a94c63227e534cb862f1f0a7e7d0b037c2d7e3de7419de697cf2f4ff8cafc4809c71313312e8c42ce4e23d91417283435ca67d6c822378f2bc29a0c7c15c8853c0e24238b94601e3cdc290d58b665347640adf3cfc7cf6cc88535d347d3017019abca3787b7f1c81c3b6f85f8b29f09e493ebe8b436d5fa533108b7311883f39547b4711f58acfb49250f');
INSERT INTO public.onceward_payloads VALUES ('85b37e1b-8a6a-4dfc-8d54-156353bd9e12/1', '\x00656e6372797074656400e1cb0222ef2543377702ff2302fc53f2c52b8b9c4213b9a7bf8b0a86f3ea5c9735259d35c85202fd5132de67272b562e3d4f036c1b96fe0966efd160065ef2d73338991e6982f9b2c332465c7e88993919ad5eb2a42f60af192fde874dcb4af9446e16cb61dc42b638668bee4807f6b8b395e6fc30fd1c8cab083fffa5ccca524a0d467bec489c63e26be1882017c5ac8f98bfcc73eb94c84c08e0a149b396b2924928e30c93e640c4e6a1c672e98c6b41854417fe4df4cf6f25b56fd93dead5361b0c278cc0247f6565b28dfbef62237591761999a5fdedee3752efc6b74e9e3fa8b4');
INSERT INTO public.onceward_payloads VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b/1', '\x00656e6372797074656400e1cb02225fd5a3219bcb931eba42a96d389c8c4cb7177d2ca3c04afa5147cf3a93d37bf8cbf7026caebadde373ac3482bb8a4a1e763e1ca58754e84f52ad3eeaa28020ead16f2453f53aa56abd540747c95cf492aab81f8385da7abad64b8cdecc1bc5b76a896c52ab75d73a5db3e7cb8baed0afe6261e2b2216840382d734fbee9da5bba2bb6e11a85d7827ee004fdeb65c0e9d4d5350a12e8fc7af3c61aacf3ba1cd5d7ca1f37ec3d017c1a949d0cbbee5d9eb717d7c2505b1f922d1c4dd98c510be8d760c932b988abd6e206cde019d75f990cdaa8813338af720c45dfb51d0af44');
INSERT INTO public.onceward_payloads VALUES ('definition/2c6da77648b8eb96a2a5fb12805adf18', '\x00656e6372797074656400e1cb0222cbc041230b23d62e16909497d1c1c323e48d7e9b4115135922420b5cc61f174385dc491da5f5eb51c0e5e8e38f58af636b5479d45c266836536cf0d325575eb81384b9970a5b0ba4ab137ed56e70280bfda0aae1f19732b850c8196070054a495a613afb1a3165d0720971f1e8956c8dd9bffe877ed920df6c68cae7a8142a2f7e851b380e0e3c901ac142ff7774d36e479fd12a56ea2228efc45c5dc44f0de462a77f80fd0bf2b3c6a9e7bab52859eb171d4b0a4955d887f320373d7fe9eae956ebe04d018a1d5a8f28ec6ccf1ebeac7428d11ee6a7acd311e5a9c808f5b0f6cfad709ed83e5eeaef6b59e8ebf239ef8a3b4813012627a5a7b660383e2907072f3bf8647308b45fd67406f4f3600f584e20b7f72d09b5');
INSERT INTO public.onceward_payloads VALUES ('d14bf289-4af3-4f5e-8639-43d30ba6d9fc/1', '\x00656e6372797074656400e1cb0222cd8a4169f72e1ac7839dac65a1fd9d3ac7621867e5f641a49647298fd3b2e62c719212a6a3256bd2099167f048da58b3d6202376a08911d22da4e201a07250408382677486dcfec26d8b280fc5e97cf3d1e9963169ed18b17480b82714b00e981ab20436a4552394883f53f5d023aa239b346f89136c0c1162b28c009591a7432d268e36da7a0b56f9159464338cc99f4ef11d3c91a68df1afc5b80edf87e75ff6de97bad995026e717d49e49ed9239b6dc831987b04fc7e173ed858a31f0eeb32a19ae5fd8c896cd0c7744f5cca8f97addaacf7dacfcd');
INSERT INTO public.onceward_payloads VALUES ('59da4a96-51e0-4a0b-950e-3e525f4e945f/1', '\x00656e6372797074656400e1cb022269de4166fe1917c4e0b4e7281bc25196d6ec44fcec318a31b6a79613e7a4885194e23b5d63e4c91819139fe66a2b2ae6b47e4f5ba164580949a28d42dfc579754b5a93ab93e94b209ad6ffd32bad6e18c9158612017b3e835ec6681766bd25c9b934fe5eebef42903f094fefa55a45ad86b8f01299ab51ebe73b03297b9826d5f227b6240edc11c2cd2c420a4a36539c0b402cc670f8eb76d07f0873df0c9972f1c42f88e7eab14060069c17ab48f5f34029b93e8936417b41e0e9b8b4c71e51da8b5cd0a0f42b13ac54dd212118a2805dd44b5b954111efdaf397e490f2da23608f624fc324');
INSERT INTO public.onceward_payloads VALUES ('33633a93-dd6f-472b-b958-6b6cac0c098b/2', '\x00656e6372797074656400e1cb0222b9b0f9543e13a1939d8b0eb6df1129e88760399bed11a7ab2295c8bb0fc761557aef9374376c7a954e14af57cc34d9e0c0178aa2f6594bd754d67506c37ae1020f163caf208834ac4e9d824822f636b533e84c2f3bccdc');
INSERT INTO public.onceward_payloads VALUES ('976fca7d-1994-403e-8ec2-d11f5dd3152a/1', '\x00656e6372797074656400e1cb0222eabab6aca668de6416a1337c3caf4754492f12045deadfb18be7b818d6a72bfe0b1a6426c7198bf79da971416c07f59ab2d0267fa54966e28e546fd18f6b9bd5630db6ce93f61d9ee07bf924588b3f87515788ec8f4aaa306cbf3782871bcbd67df09b88ddef7daec51787c7b7b843490a2969506c8e5cc6afcab9a687583946b330aea5639fc1b1c63a60bc6f3e04a5f33cffe88bff748ded8a0d3098250ee39af91bb150e7af99ad92f52c61511898b793190e107764904dfae716bfdaa704cb11e709d2f6740b74c6febe');
INSERT INTO public.onceward_payloads VALUES ('9a835b32-6f88-4ccf-a8a5-22653088a039/1', '\x00656e6372797074656400e1cb02227c516b784081a2463a792ade5376eff94e2304d53f7310ddb160ee9847fdb8690e412003e12fc7b3def8b150288b4f75a7708d2d15d0ea5a15a9cefd0c6b215846b90ea4b30508c0b8e6f8be1dce62405a11f5093c5db95680c789afe66d2df49d3b92a2dba3787ee1a863aad45a858689ce79e5a2d34ebc6a020c0facbfb257c9a0a7a73c2431fe832526e3de58840928a27cb42ef836fb4ea87e858f662bb8afb5b00262d962c88a75bb13e9c0f026835e466d46292a54c37f34349cb802a9fe12a749b3961258a7a09f3d');
INSERT INTO public.onceward_payloads VALUES ('77de7836-7716-45f9-a808-963e2aedf7b9/1', '\x00656e6372797074656400e1cb0222b8eaf00fe1d8c4ea4c8c404adf0a0fe29d8a0271b0df8679d536a7eb91620f8b178f62ac50bc2b9af3e788535b1906e09ff4cb514300315c132f690d1a24cef961533b74336e66d7641bc531071ad18293316d50959a4a56dc73c44e4279d20e79a8e0410cc14576b82a9e6473102f2bc2abdf770e5524403dd449c9cef9f2bdf049abed54debf3a4f96fe1f0ad946fe5ce078c04cb67746dfe7e87f9b82b6501fedba956b35561345bbfe126f9ca2e80f38ed9071ce8395f610242bf5be5186e6853d238b9035a1941fd04b');
INSERT INTO public.onceward_payloads VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454/1', '\x00656e6372797074656400e1cb0222254f9dca718434a737e471e875b7b273d338411d9347637cf2b59011e8be78dcb2648903dba04fe7626191f7510046c657c87e66d926dd3fdd0a7dbe3a2a3737b3944b58ce7ed1261762ebefd0e18c52d5994522e13a4017f9ff8462c16907075339107c80c071d27a8b1d43d1c408bfe1bdafd7ba21ebc3b92a48ef136134125d4108db1c5482c35614c9af219659a721b1d3aa58e040fecd3dcb96a1c80bbbbb681120ae60f0cd743638ae5e09b06c9b7a52e070354869a4eb77ace53ec434ab9e74019b10beff89a1521855a7009f48c36396e7');
INSERT INTO public.onceward_payloads VALUES ('bb34cf0d-ac86-486b-861d-23b5ff53d454/2', '\x00656e6372797074656400e1cb0222338d96ddd54522b7ad54a3581876a40d7df5c414e39a0ab3a12f8f70ae4ee0661cc5e162c9fb8510326afe01863f600b4b502b4243aadb07a4f12b4811815336dfb3a5a5ad48a205f58529f1243fda27fa866dd7058cec096454e53d06ff73f33280d2a2c6da84993dd4b6e7561da4e010dc6fb07cf2a589537ce80e899db6941d00');
INSERT INTO public.onceward_payloads VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228/1', '\x00656e6372797074656400e1cb02225dcf4818627ec00ae593a866f34151dce2c4b3c31c064c0e7264050f22fed5016dab76847e59bc9d92320a4ef16769201127b0f45f459ca7f76e9081ad6a9765c99a9e51b37f50e26fd8572b4c15327e47479942c9629e501a6d8fa673987cc1ab21cf8dd190629b96e9cee6874e988cab47f84ea90f844416d37b5eb3125e9471959267fc8ed97ba678b6c32787093a2f03bbe2ecaab241061afb35ae0b0dae3f25fda5f05e9f11914b83915d4ba1b3f3da5d5873b24993acfe3eb068a73b021b36b6f8439d6f026d78dd09d2573d81d970136027');
INSERT INTO public.onceward_payloads VALUES ('ec289180-da5e-4bb7-a413-d12ea5ca9228/2', '\x00656e6372797074656400e1cb0222b0179dae87b3a7ee4d13f55e4e4867cb8794acb4a71b1800de90b8a64f84ce67a23afc43e2acb0b0dba046c6863bd235333e34857caaa6d91958e204c8614301d5e02022efc6e2add8877e59d7a0569f0aef8301c457c094f812c5042fb52819f29d16aee94c00907c205a07b11b26b9caca8efc5ba8595e43a300c9caaacd29695e');
INSERT INTO public.onceward_payloads VALUES ('3869d8c4-e1c5-4fe9-9bac-36e553eddceb/1', '\x00656e6372797074656400e1cb02222b6ea9abd1008db6a4caab17380088cb7b30f156bb14f103a39f6510fa0ed4b89ac6bc1bd598355198d1e00d1c33c00dc77a135ac5b27ca132d8dc7f3d3b34410cbcab7742572260c3a9764f5898f573f47d1c899164476bed97df48422f6b831c2ee203a70ee59bc176ea66e4afbb446d416e7f2fac1d5994b430c79975cd65067002c28d1dec818d44738cd84696438d7e72c6745190100f1b23ff523c7053ab3b1bba9e5b77343afb8a42e8cc168a81f5f8aeb1d326b44bc66ff9cfbc8d64139291e40c54063b97e85b0dbbf914d5189d0d50db19b45d21d8');
INSERT INTO public.onceward_payloads VALUES ('5d457a66-61ca-4b86-af26-5753436880d3/1', '\x00656e6372797074656400e1cb022252ec4e6346f329a04316e2d205d26b7f0363f63b8a4d03b9e0bbeed403699e199b4a49381db6b50fccdda6a1e8f413c549b206e88c35620ffb9499a6c2fff84edc2513a90bd730853cfe63e382a5');
INSERT INTO public.onceward_payloads VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe/1', '\x00656e6372797074656400e1cb02221b17c3a73b70be9ab23007e121a60cbc85a3c90a8875da6a55a054b9f141308d44a2bcc24f40816874749b2503747fffdb614a903689368b6a4bb0bfe0485eddfbbbc02d1639c6e5e195a2fb01d7f18f1e1ec6317064007cf434e1d071356744a1882de517ce2d2f7594ac2a0dac9f5385da2941380ea3665321c731e3012abea55047c6b975c18bfb3e188b0ddaeab20e8fa464f98ff2edc6258cafe4286d8115bc399356f2f4c5422ef28a596d84d704ebe454a42442281bd500445a970f4958612eec8ab25530c9011ecb774e4fa3febd6225779d3d');
INSERT INTO public.onceward_payloads VALUES ('5d457a66-61ca-4b86-af26-5753436880d3/2', '\x00656e6372797074656400e1cb022270a27f3bfb8bddd94a68ce086273ebb8e12e15c879152e8277e7c0bad9829a87acdfb4f5b9bd965afd66f2cf687cb146894cc9c6a9c57acd0b87ec7d85d736a2ad389c80fc3467844145217f67f146db661540a358a004933fa7e4563e72b5e34b2db004dcacf4adc125d4727a357386067efdc263219521610841dc8492eedc5a');
INSERT INTO public.onceward_payloads VALUES ('66331e06-19fa-495b-b878-f1731b19cbbe/2', '\x00656e6372797074656400e1cb02226f7bcd4f7d4450bf2a7a4b898b968534e1ece3b64f1e4c2b1805fb314dddebabe24bb8cecab5610b0668d71dbc0a08b905f1423f90bc8e4df12de208d047c7d09b0e290609b331aafba7c4f69ba1efc9202d57b1fdd0ce30ad8d09a08a38ab3db45ffe23a76b605c1f21a86e712d1e1747f8cbd2114b31e9d16a0ace5ff1d30bfedd');
INSERT INTO public.onceward_payloads VALUES ('d2cba2b1-3934-4d41-b22f-879ef13873ea/1', '\x00656e6372797074656400e1cb022279671ceeb748b3bfc438067769d853075cb1bd7f4fdeef03e9964415845baa7a55c4c6602fa69e1807c4c1c56357d4461d18345aeae27e7f47bff5b224263db981b7fe1cf9bfb742a1dd0e0c60d9');
INSERT INTO public.onceward_payloads VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e/1', '\x00656e6372797074656400e1cb02226a958b5bc2e11556cbfb097e50f7cf0de9ef767861795843de856f747c73a47ac24d2ee59aa158c20c8702e6405e942d3b2d9127d54cdeb5dba326d56c65b40f744a14e2d473bacc4315cf2069e324d1690598923cc45faf13f4aa833b467b58374a80f97ae4e9b2d7b4b7e63855dfc198878cc206e65639a3c37634c77f5700b347b13ae411d4cde0be4abc4e86714018bbfd300e538f9ccf142c90c06d4ad46a6b2cb94004d8031f6c56e29b3cb9bee0fb28636d715b2949dc46e2d8cbc825fdc0df92b978eb6965650599b07312945472621b31b733');
INSERT INTO public.onceward_payloads VALUES ('f3a36125-5e5b-4281-b0ea-7cfa0154004e/2', '\x00656e6372797074656400e1cb022272fca876e3060c93224384800330fa30cae730cbc567be530291c5ea7b49306563c1857a6ccdb8328b2098dde9113214f92360ae540e9150550fd0d69cef05992833a993f61ef939a6d62994340934f21a0cc399670496cdf05da022642f3f1ae9633e8ce544baa7a3005ade73bbc7ec995bb96792c32ee9947620a26cda5746572c');
INSERT INTO public.onceward_payloads VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543/1', '\x00656e6372797074656400e1cb0222b914d0368fd216e4a9cdc9c4c1df59c01454421be366a901c57c4f2f43af59fe042dd5de0191cfb36efca45c310a3f75cd60ef8f4a0b971f59abe0b496d1755dae6727bd17643bc803fe9a22426f63bdb1a04a8adb16f3a877febcd9d9b829c32a00219dfa4bef6651308c390c2af8dbd5e8f5ab440d68d3fe42e803bfeb6f25fdc87ab260c0e1cd223185a8dddf19bd9096438a8e604b728c08f5affe6d40909596153a293b14470caa9fec4a11f09097f3f59275ac62ef121223c9de6cb4932800cface13185df0e3ca2d7bef78a0e431a458b0fde73c1');
INSERT INTO public.onceward_payloads VALUES ('2224f71d-afca-4e05-aeaf-cf7d7a47d543/2', '\x00656e6372797074656400e1cb02221a1fb0295090fe9b72c1b5a3d73ed5930dffa02b237634c085279c022e10f9ffb0eb16b4c08feb26dede0ba048049065f0426309d50f8e90b074f593e1ccd913740cdaa70a46b9b3f96e55774d527f3282ac46343ce2dbf2ff5199b83adfd708b137fbb314136a5a76f9093b5d68819085d1107f00f7d10ea0741f07041253c0ed05b8cc');
INSERT INTO public.onceward_payloads VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/1', '\x00656e6372797074656400e1cb0222b4d968b0243e9ec75f7eadcd20a7566e9423ea482cfd14dc36e3deceaf92d83fee7c6d364fff22286f6268cf0a1b424bcaf09e2100ba62bdd617799d4503fb7dfe8f8f26b8721c0b63e655');
INSERT INTO public.onceward_payloads VALUES ('1367ddd5-2674-4b80-8992-1218c07b3044/1', '\x00656e6372797074656400e1cb0222b3ae26f7d9ea4bd714764a8c1c2d38702239ff222bf4eaa507ab5124ec268c041e9555cd96d507cfbaa06fa2355e0167c1f9bf28444ea452943c25f0e7ef9bc8c84dfa858c3c821dcef5');
INSERT INTO public.onceward_payloads VALUES ('ecde9668-ee55-4fb5-8a3c-8e91b9e9d84b/1', '\x00656e6372797074656400e1cb0222d1e40bcfe0e5b53f7aff99164379bfd53dd4178c3a1f3a162f95ff2c21016789e1b820254d07fd2cd30c51da58c2338181404c7e1607cee5b61c949ce54d3f422c398a7560cf94b02a39');
INSERT INTO public.onceward_payloads VALUES ('8666a8de0d048625eaf65ac5c67bf877/plan/7c8537a946178433', '\x00656e6372797074656400e1cb0222d8ba68430209339057ad56b576005b9eb3378c96cd33d19dda3d78cff1a325841631465ea57ca7309425d1e14ea67268e1138b21a59ff3c57313ed7ecfefbeed5e60c2c77405dcadc5250669704f42744986add40dca00c5be33ac92f705cd9b229d6374fbfa55fb46531639c3c2fcbcbe89205d4dd8e614b5ff0d21dd01417bea9697fb0965de0450a394a03d92f7744c0e4ee511b1de57c996eb80d8605f3d2c2141eb489c1471a015e27783a066e1018dbf8748c71957030d4d95854e5f82eaad5440ba1ee852e0d709d0d4094aa565a172c2a4e6253c2b20bbbb49162d799c8a4a9dcc1cfc0bdc6dece03bcfcf63ac7195a1f5b39dc212e955b7698f');
INSERT INTO public.onceward_payloads VALUES ('b440ec2a-dc42-4874-99ef-b4bf4d6b45c1/2', '\x00656e6372797074656400e1cb0222ff453449f190fa5583c03c1c956ce05e6c8aa2401e18983d037a74b53d7e95be54fbe8573afbbe612ab0d8a8cfe1d959779bef7b9a6ca631ca197b7b239e290b7439687383e0d4c6626e12477a688f42cb0d5507edd426caed9000b050d2379bc53a71d9785178f31d22d694238710b11f1aa730c311afef19b5bd521ef4626d63');
INSERT INTO public.onceward_payloads VALUES ('75922441-4c9a-44a8-a6bc-d4c7ef31fa52/1', '\x00656e6372797074656400e1cb0222d51ff58b593eca8b8bc81e3966e02e56aa07fa6db8516a9df9d3852070ba24e71ebcb0e073a3c88cc9ea316db347cac329975ab61e32ecde0bc72e4a487f199f2bf652dac4a116113debb952f20018ad22edda6f318fe52190b3a02dd56bcc031fd72459b0deeab8ea4c8636f5c4ccd79799519a3579e6c709a09c58530cd7b321b154bb50763c1e1023125afe34152e72bdf7898576d29a672d1ee584fa20007f9f70f417453757443fa2433dea1e833db80874844d46d63ada0d3f39ef7cdcc15e3a68584d1a11b2600bd394a235fb0620f0');
INSERT INTO public.onceward_payloads VALUES ('e56d7ece-34c5-4afa-89b8-9a4793fc080d/1', '\x00656e6372797074656400e1cb0222c59381b481277ff31e6240561383b9ff0b0dacfcf794356ead2bc902a086da7a91ce5fdd1c73d328850fd0cd46c9d2d8eee06ead38adc22828b935b949776ba9469c17ff7378d434724c6d5e61b84da15324465bd2fd1a1a06336ea65f2e115dc87bb9c06cd160c2955cdb366dcd6f9d6941440c');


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
INSERT INTO public.onceward_pointers VALUES ('b287d0279d5903d3bfa67ae9c26af173', 1, 'a4a2088bdeca60d3dd25dd8e7c7b5016', '{"id":"b287d0279d5903d3bfa67ae9c26af173","version":1,"workflow_id":"a4a2088bdeca60d3dd25dd8e7c7b5016","operation":"546c42b6-5477-4c48-9f28-ab83e43086dd"}');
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

INSERT INTO public.onceward_processes VALUES ('cec75e23aa71693b', 1, 1798792279.908597, '{"id":"cec75e23aa71693b","version":1,"beat_at":1798792279.908597,"stepped_forward_s":0.0,"unwatched_s":0.0,"clock":{"boot":"d4becffd3631d27d","at":16034.944832868,"least_s":1798776244.9612525,"most_s":1798776244.9614663,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":0.0,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('642d1520dba4a329', 1, 1798792283.449789, '{"id":"642d1520dba4a329","version":1,"beat_at":1798792283.449789,"stepped_forward_s":0.0,"unwatched_s":3.532731056213379,"clock":{"boot":"d4becffd3631d27d","at":16038.479803988,"least_s":1798776244.9611895,"most_s":1798776244.961524,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":0.0,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('14f404264c0e7dcf', 2, 1798792287.207336, '{"id":"14f404264c0e7dcf","version":2,"beat_at":1798792287.207336,"stepped_forward_s":0.0,"unwatched_s":6.9983971118927,"clock":{"boot":"d4becffd3631d27d","at":16042.209083711,"least_s":1798776244.9608943,"most_s":1798776244.9617662,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":6.9983971118927,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('7025206cddb25442', 1, 1798792289.791841, '{"id":"7025206cddb25442","version":1,"beat_at":1798792289.791841,"stepped_forward_s":0.0,"unwatched_s":9.576484203338623,"clock":{"boot":"d4becffd3631d27d","at":16044.823884249,"least_s":1798776244.9600463,"most_s":1798776244.9615388,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":6.9983971118927,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('13203b2ff11920f1', 3, 1798792292.611212, '{"id":"13203b2ff11920f1","version":3,"beat_at":1798792292.611212,"stepped_forward_s":0.0,"unwatched_s":11.546616077423096,"clock":{"boot":"d4becffd3631d27d","at":16047.613517035,"least_s":1798776244.9608743,"most_s":1798776244.961564,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":11.546616077423096,"padded_s":0.0}}');
INSERT INTO public.onceward_processes VALUES ('f90d4209aeb4c1b0', 26, 1798792300.166178, '{"id":"f90d4209aeb4c1b0","version":26,"beat_at":1798792300.166178,"stepped_forward_s":0.0,"unwatched_s":13.759706020355225,"clock":{"boot":"d4becffd3631d27d","at":16055.19225479,"least_s":1798776244.9610727,"most_s":1798776244.9615102,"stepped_back_s":0.0,"stepped_forward_s":0.0,"unwatched_s":13.759706020355225,"padded_s":0.0}}');


--
-- Data for Name: onceward_retry_counts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_retry_counts VALUES ('f35b4207-f4be-4757-acd3-c47669cbe2a6', 'refused', 1, 1798792291.9339821);
INSERT INTO public.onceward_retry_counts VALUES ('0c3c8454-cf58-47e5-80a1-42419abdfda9', 'replayed', 1, 1798792295.1794553);
INSERT INTO public.onceward_retry_counts VALUES ('0f94cb8b-9eb0-4125-808f-f89b511f88d4', 'replayed', 1, 1798792295.2818983);
INSERT INTO public.onceward_retry_counts VALUES ('0ffe3ea9-b4db-425d-bcd0-c4a7c20e4abd', 'replayed', 1, 1798792295.1646101);
INSERT INTO public.onceward_retry_counts VALUES ('11fff428-8f4f-4570-b944-c04a034131f4', 'replayed', 1, 1798792295.3623211);
INSERT INTO public.onceward_retry_counts VALUES ('3375d88a-57af-491c-9c19-486160b3f596', 'replayed', 1, 1798792295.0225263);
INSERT INTO public.onceward_retry_counts VALUES ('410400cf-dbab-4dab-bba5-2dd113e3924a', 'replayed', 1, 1798792295.2977595);
INSERT INTO public.onceward_retry_counts VALUES ('444b1c5d-f6b0-468e-8f65-c6ddc82fa8f4', 'replayed', 1, 1798792295.3836398);
INSERT INTO public.onceward_retry_counts VALUES ('4a70337e-05c8-4586-934b-00b75437b12d', 'replayed', 1, 1798792295.428579);
INSERT INTO public.onceward_retry_counts VALUES ('4e5cb376-7bfe-40a2-a33f-4e370e406d8d', 'replayed', 1, 1798792295.3548863);
INSERT INTO public.onceward_retry_counts VALUES ('58a6ad01-3692-4b09-8264-75b11adbd3bc', 'replayed', 1, 1798792295.4499867);
INSERT INTO public.onceward_retry_counts VALUES ('64541dd0-e970-4b7e-9837-e106cb67074c', 'replayed', 1, 1798792295.3121238);
INSERT INTO public.onceward_retry_counts VALUES ('6f5249da-987e-4b78-960c-211657d40f7c', 'replayed', 1, 1798792295.263643);
INSERT INTO public.onceward_retry_counts VALUES ('6f991562-9442-43fa-8d30-a95d96be38e8', 'replayed', 1, 1798792295.2058945);
INSERT INTO public.onceward_retry_counts VALUES ('73c218ce-df72-4d05-a635-56a32bf6ff15', 'replayed', 1, 1798792295.0296605);
INSERT INTO public.onceward_retry_counts VALUES ('7ab7d82a-e439-4d82-9fbe-3a8f9a5c9bed', 'replayed', 1, 1798792294.9860466);
INSERT INTO public.onceward_retry_counts VALUES ('894b59df-b332-480c-9b1c-660890eaa4d5', 'replayed', 1, 1798792295.4554143);
INSERT INTO public.onceward_retry_counts VALUES ('8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab', 'replayed', 1, 1798792295.0388393);
INSERT INTO public.onceward_retry_counts VALUES ('97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9', 'replayed', 1, 1798792295.3239202);
INSERT INTO public.onceward_retry_counts VALUES ('9909ddbe-fa4d-4961-b8e7-c558fef47bc0', 'replayed', 1, 1798792295.3668067);
INSERT INTO public.onceward_retry_counts VALUES ('9f0f3ca3-a98e-4ada-ab0a-88c10197feff', 'replayed', 1, 1798792295.3038416);
INSERT INTO public.onceward_retry_counts VALUES ('a7c692bc-5ef2-484a-bd1d-68c7175d40af', 'replayed', 1, 1798792295.3187773);
INSERT INTO public.onceward_retry_counts VALUES ('ad8b5569-464f-43d4-b69f-049f5d6551c3', 'replayed', 1, 1798792295.4140136);
INSERT INTO public.onceward_retry_counts VALUES ('b30063e5-9d0b-4397-8557-0e9c033c7dee', 'replayed', 1, 1798792295.2400873);
INSERT INTO public.onceward_retry_counts VALUES ('b9799abb-177f-4706-a56d-8cb081bdfd09', 'replayed', 1, 1798792295.4443684);
INSERT INTO public.onceward_retry_counts VALUES ('c7baa7f3-8246-4f41-8c0a-6950cf80e329', 'replayed', 1, 1798792295.2572608);
INSERT INTO public.onceward_retry_counts VALUES ('cd85120c-31f5-4cca-aa79-2ed75191eda7', 'replayed', 1, 1798792295.0570254);
INSERT INTO public.onceward_retry_counts VALUES ('d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708', 'replayed', 1, 1798792295.2356353);
INSERT INTO public.onceward_retry_counts VALUES ('d68e3485-be36-4c92-b4c4-fe63664d4313', 'replayed', 1, 1798792295.2462752);
INSERT INTO public.onceward_retry_counts VALUES ('dbc8b186-8e91-4d5b-8c14-31f7478a0a02', 'replayed', 2, 1798792295.1392996);
INSERT INTO public.onceward_retry_counts VALUES ('eb671347-2bfd-4c52-94e1-d40260a4c512', 'replayed', 1, 1798792295.3732011);
INSERT INTO public.onceward_retry_counts VALUES ('f0fec0b5-0469-4627-a71f-13f334a5ebb6', 'replayed', 1, 1798792295.2272725);
INSERT INTO public.onceward_retry_counts VALUES ('f21bb3f8-abea-42cb-91c4-5027c15a8f97', 'replayed', 1, 1798792295.0000336);
INSERT INTO public.onceward_retry_counts VALUES ('f3ad0294-176c-47e4-b31e-f5f8328deef3', 'replayed', 1, 1798792294.955177);
INSERT INTO public.onceward_retry_counts VALUES ('f5e349bc-0333-401b-977c-09c6f6956c52', 'replayed', 1, 1798792295.0111434);
INSERT INTO public.onceward_retry_counts VALUES ('fb3280c6-c161-49ae-81ee-962aaa6653ce', 'replayed', 1, 1798792294.9683673);
INSERT INTO public.onceward_retry_counts VALUES ('4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0', 'refused', 1, 1798792294.9431264);
INSERT INTO public.onceward_retry_counts VALUES ('7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8', 'refused', 1, 1798792295.0751579);
INSERT INTO public.onceward_retry_counts VALUES ('b862e171-52e3-4ad8-8e9a-71159fda072b', 'refused', 1, 1798792295.4181378);
INSERT INTO public.onceward_retry_counts VALUES ('df2a20d5-0cca-4d20-88bb-ac424bcf9387', 'refused', 1, 1798792295.2733736);
INSERT INTO public.onceward_retry_counts VALUES ('f46212f2-6ffc-40dc-8aea-5b8afcd1c171', 'refused', 1, 1798792295.0662446);


--
-- Data for Name: onceward_sign_outs; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: onceward_tallies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_tallies VALUES ('2f4113d8993b61684f09bbb61bb20c85', 1, 1798792292.176382, 2116065600, '{"id":"2f4113d8993b61684f09bbb61bb20c85","version":1,"changed_at":1798792292.176382,"needed_until":2116065600.0,"private":"4csCIrO2YpthCLvnth5daVFEsd5eq5vorYOeGaHJOLxUPiYx7dz1TJLm/Vk10qmHM0smrbGX9x+gzzrnCNMNdihHZXtrJoPb"}');
INSERT INTO public.onceward_tallies VALUES ('100c28b116996a7d84da16c71376488b', 1, 1798792292.216185, 0, '{"id":"100c28b116996a7d84da16c71376488b","version":1,"changed_at":1798792292.216185,"private":"4csCIkgtqbqiUHfK9fAojAFyOWgCitpV/yu/uD/PUCXzLvvzWHG1cnK9t9MxgC29xJMZT+bT/arj0ZSX20qO"}');
INSERT INTO public.onceward_tallies VALUES ('findings/0029979871/13203b2ff11920f1', 1, 1798792292.691894, 0, '{"id":"findings/0029979871/13203b2ff11920f1","version":1,"changed_at":1798792292.691894,"private":"4csCIowP6m8SU1s76YEwTyNfGZZLyIGiBDzXBQ1BGDKwMiZzID8miPXq0O80k2OIlHG6KzorCvbG7wYfNiBcty+g43KO7ecWMltC27SwHzpxYdzWvNVfMwnmwHNQ/TrB5O/T3O7NHdz27mHIECZdfruPPJZ2YIn9ZvczYmo++/bZtwIMbzv6cFHFABBmqV3Qa/EP+/Yjs4IU7CjJlVOh0qTicJp7Ph95O2Q5WYucJeCTn2BHTxTuIcS2qd7w0IPBm4XmQu72JvRdj5hqSI0fREiIEhB4e2hfWwIzX6ZiVssVGum6adMD7tLDteAkSE1sm2rEgcaSuDt/Bonrd4dyh3g6PatoG1BHdYOxb+v358JI1xAI4zA2lVY/HxzU6T3bLBj0734HlqygXQkbPeADAGJNSsUm3r/A/5GCQeqh8WgmmsxBDp+426XcGbpmq1nP+lpgULYBUaDAeapFoAmwaKF+BCwUt+bUVvgOwiP8zJUQp9cbGPY4SV+VtRbrywR1BQlf4NcmGuHPA/zbFrNjXq2omjJ4Hi8dRY0L/zb7noquioND+X2X8pT6+JsTaB+cI/XFt6TY+wystXVsW6A6qLD4SCo8PCpGUhx1V4q0umJAKGwsBfhpUqNfyM4+SyYVj+pAiX/JJSkm7N4B3esOoF2ohxrVCPLR+pKojGmPf+TwISYCxKnko9N5o5R18w1mWD4fT3QQM6KJ+6Orz38fFPZm2vsMH0lJbEmjKxt7gKbPz+zJJb1W+fyaHYovZbWXMsNeBuCwRMruu5Kkc0iI4XG1bomu02xvbp/pbVdWMuCP1G1wm+4OdVSW7U4pjLr96xumIX1LNMcn097mKFZtLxFFUPW8Jy1nJVU4bSUMWMTGGM+4CuKsseUAH/u98GOL9t/rxVFny23RoXUNftO+Lga2OYkDVPUiBVx/KFJayPk0G3yjQeywLdNZh53jfb00i6tUEXcPmP0Y7NwI5NAkpD4aQCbR/hbNJb5TCBrYb15MARD0kSVCCcf9UWn3hdl4JpjBXCmp2qB2qZekBU0+CUh3Hf/ZPMlZ7KIwTJv1GURgQqFBV4IHc83jtYKPSbVVK3NPV2OeQI4NYVA/1qd9BgzTwYQxlN28SXmTTQSAHRBJGMJGXTgGaUYKgn6Co3NJopZUu4TLbucaC1TyVbihEdFm7MEdIqvqstguojPDMg=="}');
INSERT INTO public.onceward_tallies VALUES ('5672f61e5db7c0540a4f4f4ed06f77ef', 2, 1798792295.88532, 0, '{"id":"5672f61e5db7c0540a4f4f4ed06f77ef","version":2,"changed_at":1798792295.88532,"private":"4csCIq25ecC8jq9+yhOUxew4ZStB+02aDE9RhWlt+euAwrMHCzRVZNU4ONkZPUPwGeIWiNgLoYmNudVnAtnt9vszSbD4MHj3LSwJlOVUZtXKTzYKOYftmt9IjwqIBsc3RkXgvJxqtBCw3JVAPbzRfB+UhpMZH/yJUEQ+GeJDhaRg1p98zb0d"}');
INSERT INTO public.onceward_tallies VALUES ('findings/0029979871/f90d4209aeb4c1b0', 1, 1798792295.88532, 0, '{"id":"findings/0029979871/f90d4209aeb4c1b0","version":1,"changed_at":1798792295.88532,"private":"4csCIpwj3OUUG0ACGkIsPUCpCsKgbZGb/qHYqb/MLPeuMXLraWHR0o+/W2H/vle54/6eJTBlqJEvLRbD3+S3UrGDXQGwn0iSlpc2niEzc1LwayPzGZcPoR37UocZ+hUjlYiUAif+xwfViNffFvspoaZvoBIeWieooyG0Q4y+hgIKxKEh5Q3eFiMlykwavOOA6M7qf3XYamA0/Ndjj2npCOIUAVvl0qmneWONyzjjGjeDXwzA1WHnKyYRGi/5gov4lZ2HhTneMmB+VXp0X43hAeYEiKCNa2MMdM80AdxLfnzAM4I4iNTR68S6gt42AHwLZXqowIezzyh2oakdKKNOqjNeWf7LYbBdeOLE/B37id+dW9JLou736Du1DQooOYZEHOGRSFOji6d4+uIEQlHhTPJoW3E8Xnwu+w/LeO/err7lZFiDjUCO/6xD84UkaGiE5bXYScbAdFwomgfnnUUHzwG36A8OuIBlaP3Lfoa3rY2as73LbFrdqpFHVDA9Mu5xgR0izrMZ4SzgfoiHQzONVMrHR/H/EcFopWkpYgqD4bhGOhoUfzM69I3uJ6/GNDoK6y5Pc75NWcsC4iMSnoREOgWpHbQ3ni+AHqaylphIcirDVyDUbXsUTNZZnBXoQsg3mva1Htkdu1K/p68yj9sBxIKB8R9AYHXv1rkJR4nHgpaTV65y+76xpJodO9Po11YFEziCn5HKjxRnBVyx+6SB9jSzpDc1j9kVzElgrTKbkfMbX9Ije47n1LuN5TTC+1myi7M5XuWdUTFxnQ6sRmzEJ+kHTlkfuE/5bSp8JUc3WLl4kf3kNCQ0dZ5M+pzB5WaqRV+XYJ7YvoWQeD8gz1lMNLAAyZbP0FP4Hp5vMU2X8Feo0Azs+QkCJkpP6PaktpJ+pPtDYUo3waDpa9jAWFRrhUdY/1rvi4rd1JoQLaGGtE6YH1ELI3q0PHjFmeY+gnzScWMxxqSqZDvFhNwIpfTgeRmoWu7jf6hNfmg+MUv4dneSbWyfKV9uYr+pd5LaAfUwDJKDrPglMDe1gkI8Wqjvl7xl6GaJhOfdzEOxe9OGLRSQxd5qZb9jcH3qp84PC8dXJ/M6NtEgx2nNTy13hEr+7b2uZmoB2V/R/Xkm7+OuWXmQhmV7mmc7cMeptFpovPhPGiB1Hyk22pMHWBLKYVVeNuwFDAWauqXdhIP7za6UVYjVdQ1vJ0FWhTuaGRCJUwRAceN3tcOtlBHlF9Z5cwp5CFN+tDKq6CJR3zbfGTsmK6ERXp9bxqP9eW8fd2T9Ln11OkR21EY4aEibgoRdVWQRe6IdmA+jg37wD/F0LjyY9KRRONZ7g9vpC54d4k+mEzvpE7vBGnJya1Z3Y8+NiEbBtzCnLUHr26N5KxqMRjWn7j8GBvnW6E9HdJzKAXggBwNKCzJrhVIMWzF8biaZPwjWMEAUW9atxPWjlWMYoDZighPY217O08KJfcLhQFctjGywuwmUrEfcSWE9oKtRIiQRxCCmpTNJfDE/g2poqr8x2ZvvIklMqSXozOOdporIczTPr0XKPZ865tIMUridDq18zessDXpg9skIeHHfS9vbAVlmP71o5HCH0Lq0Oc/jeyut6+bHEdbwlPlPRdvUYph4M0eNvtDMG4G8YUDrLbz7rnl1bptB5zlfc8DHQKBKzRkdZf+WD97H8jTYcVMHwlivs/5oG6kqRIW+aWAW205PjYKZDRiC3NeHTtTUaL9XHCviD5ZGS78Xb+GJr5Qq+MhyJfp3oDoSgzHGrSWbCBWQf3wNhFu6XlrIhYFrlHVCG6m4NM71MnJ7oU7au+D6nX05u4VRzzrT/IrV3116YhbMdNFVIaSR4jq3c/+fuCbfhQy8fNPlcFVyiZNhINUC78UAiwPZ2IhzJl3W5jp/ShCQc6wapwYurC5xgrN/rAbQg3poxgh1I0A7RQP0rRWgjpoNcBt20dJer88afzOKzOy5gyWOHrEsmRnwMnXdkoadA253PlpvBaekUQL/moGPHDjwjR7XJ0quIIgdYkgQ5ZbIUbiJfpSUKn41uF2d/ocVQl200HO9AV+qsLZJQbwiGwt5RVCMpnXBXWpuYI/mwzhuJGJS5dSV51xwo6608C51Y98XMjA2M+7ZJaTgJGCj8ZsbTspfMED4bIaSfxDnSmwpI+cVTsAaSz/8DiYcgSV20/8+U2n8FoBF1uKIP6itE6t/rHgnFzD2qEUKojJf/tZLwsnJrOEMhvSjYurIetUzNqUeKqejas1oTcdhE+qvCA4fHZjQnII50HnAC5h0MM/PdFZAdrZNkDOh+BpMs3JgtpNrr26vvckKOsi39gBtDE7WiJqur99Vx8cG9dzhO6SQFfzrYNEribIC+GZk0XMb1vl4VfaKkX4qXpJwOV6AdnaW34TlX6HgjIER2QcWmoZjKhlD4GLdBSRETCWsVYOG27bcp2ReNpi+ZCO2ebqQd3JxhPGmeJBJY0TnlwpEm9D2lj6w9i06oowYC+EmPbNRz8VkU0AB/U2QGRtYDNfMbCvqoBbQBRqQkl8g+qjwVPrZjuDAgH77S2J92oPunURtbY+U5SazLdUBdZPFPLmwXumxjW+amUHiFTzEgaxdyy6yiHUvfQ1s3Ga0sqBse0qy+gHHbMWiVvClp2VFxISDquX5jLu4A29G0NrGIg42KfeCpRTEIb1jGImgcwPRh9sb+ISkAkDGr8wDv9eGYTT9vx0s9NnXH0MadxgewfI9wLqeUIGcE6rfhovAy6SqkYiY4diWeULblcQzCqe2T/5acXDGkryXbn25adYQns2ybP2gCPNnX4c3e89a3cqzB9yZdRpVm60xl7B4THb8CaK3fSNreMSc6TPFNHI+H1g1ZG0dSOIVXmeG+6/xHTSGfa7fPhuU7HTx8y0C9ND24PL3EiyFJjHr+0W9qh8SYQEbNvUsA47wZm8VnyiN5qjj49sHgyMafBEeVTq+klZcl/S/bBMzjktwx6xNDEU1pVE7Lq3wURhXHoazO2rWcwAu22b2bqykh/YbJFbLHowEfKr0Yn6cqyr/IWE/xiBNdSvAAclxSpqCh0q3RRKLkFqmu1vFSMoDefykHpfdG3POfsfnPTXIbKG2gHgnmpiDJC/RFuOl+ox2e5ov0qFQnVqzUqye+dPlOlzv14c3hAIahzlrxuQrQqfDb1PkOC+h79QVqL5E4xK70oHdLdL24sf9M6ROaOQ8j3/nq6f5NikckWUXGTeiObsAIq9sWEi07EhnytWVRTKNny+D2jg4FDH6TJuuwz7Z/6dT7xkkRBlsXoAMzv9ROA2xLKkCtL6ZYkCAcMleZdTcdv0t2oBXgTHs5wuD36ngWgvFu6+rGz0lWpS2iWpAdbXawlJQZuOLvh0t3eh6TJQ57xEVdgr5jJ7H8oQ7ebg3BQS5v2Hs+usFBz5+ziqtdQB9Eqn/iDLmnBMu4S3Fv1IA5Nk1VhXzLbbjSVFuU+EW5K7kOxy4fjw4VBOXCiML+bANYs//AS4lZ4Wt06/fEVcM551l6qwdMdWx7f/A78tu1VdF1XPzUH9hP4QiCLSX9a0XZSilsznYsJpBL8ypTm2k8G+ktFGGZGdHQHx6BcNnRJ+IQiLj2D9e9PiqSy645fR5Ub78o5bawXBI1hYb5UpDRRe0IFGbakmOWc3kfTJ4ghebjs6hcTl6y5Ii6M0Pr4/0PqPYAMmYbj0ksp/lsvMdPGyA7fzySmTaLLx19rITT3/a8rDgLFYY/rNs7cG1kLWVtM8FfCa0+Voa6+/lXrkVRpVY0lfr08f7uwoNhlE7fHBC8Br2tTUaXX9AwRBZtCLIBweGU4ddx2hq1OIf3jjIcQZ9kS2ENYUJqU5bpPeawY7JaJ5wwsKcTe0fM4yYfYXgOqUjij5YnbrY19vYheqgwGltYlHPfgAjT9xK4zE2pgF6xp0lWqjbt23qAu5eWvdlDyadXygd3A2fTXKuVJbLgTeVHgeac54OfLPayty7m+xE1y3OJd/prWMh+XZzfGb2iQMi7ttPkYpYqCptqAqocuevZ6eso6WN/WgLUu5fHHy31c9E6/FRgL1oqQQpi6aUbMV45un3DLdCSrTmRGOc+nX4HraQ1eb2jfMCJBKkWK8WrdavopV2oPYVPVYM2ZtDfkPD3i5Wp2yQU0OQlplm25tjAGEImsROW38MU0A/aNqKam7saJIX/nyd0o29elEDfxm30rkvI2XN2pCxFmLMMzm9+Z6J/tOy0/zy4rOM6siBrN9yp+SLJhIOMHaUiHDqpAPkmlSA0qXH4G0JumJVRTL932/qstty72zFMHcTTws973YYtKxjDKEr62LP8lzc7N+Jl+6Yir4RA787oRZEJIPq+M9TAsBYkrDfVRDVeKValsd0sggGBzkg5qM8fa/X3NtpHqs7U7Is/RD7o7IRriV9MdDuG4eqaVmuoKnkuwL+sOkBZnoE9ncQdqZK3qD6pFSPpj/OUlFafSqGn4bGRnmGi9X6fhTDHpMCL0l+7aHs8Hz0MqesxmEdS9/T5/1Rn2D1Z2ffOpxI32sJMRDA7vhzHppQExeny1ZEhQ+bLU2cl5xqQM9h2QTPZMUCpdVoEPD8nSjCeEpFwJTWhHe5wb3N6ToZXnZpfwq52Lc+EGK+4UCfOXOFWbH+7iiHRYv9xnDlkaHDku0VZr2r2mwwELobTOEfJoH/95EwU8Dr7AEt0uXKrRor5zoCOe95rcgW43mDl+RX/mpBwe+lPeEHvVnIwlDxbaXNhjzX7miG0iPipkJriflpSo7t6PcCru5Y1sy37f9of/tnpqp9hsuK3vTLstlegeSVHhc8GCvLTHiMV1sGkPY8o67iHlPpbc36lRw9HuC8YuwdjJzkR/UImWHfVtIYQ+mFsSDcOq5ZaSGuRwJbErxz3NPNk60H9LXKrTDq9/o5Cj9eKyN7H6p/WRFaw74JtO5vi7i1PxBLKuvPo8d9uM5ejJ8qt6isngtCOgFlx9tIILFFnYXWmzBXkm2RePTzNTsRdtFbB0I5d8r2ReP+l5TSJGFhBXSSLoLznxTi7CLoK0IzxvBfKoOgjynlE/+4L+VElK3k80vBQgPJ1BkR8d9OnIjIktZUj1YsdMWWRV9P+qIoG2PeapgeT8gCtmXaeJauoIh7laNEdbj0GSOfbxsN6fZ30SfZZOkButhzyoSKy9pWglqH0qeswsTjDXtcT05lSp30toxbc2tba9bRYfoUx+BeGflPH4eOiq9ZQ5IOeOx/pNh0Pz0oLRVfy9M2dIuCEEnoASxt5zmDzYzN8sdsZgextFW4gUA+W1HE59USCVkvn3BtogZd8jkLWnpnLFdA0OiECm2AuxjLaXjVPHNKwV3bH9gOO6DNiQKyv/ZCMXWT3u3nWgalmW4fIRF1QME2Xh3Voc1Jc7KIZD/1dkmGuIP3aQXpszRBgqnoIkgi7WZeemQzcvOlL8ba7VcFCs/8q8vIAXf8L8vsTRV4QJ3u4IAX23aHN4CRfrUU3DdMB8b8gF+82kGzqo5OFGJX3MMBJIWCLcMXz/A9KwbFQ/oksr5+genjTVYkyma3TXjjL1aqYZFuxhUjytujlW58YdeE96N1q/Z9/iXEkshhox3yLKdcXqGaqhNvmdy/J1O9xU8/N3CTrME2NwERrv8ckWV8oGQ2HlaMA1zT6CStKbPOvawwcQjUG7c5WZuLGM3493niGAS9Lgyb8RWPRinWW3XrCquR16fRraP9ztgR3VrzRAb4uFWl2rgr68+zXYLbXKE2Dj9F3OF7BLTQiLUGeNCc/PC8oP8NPLgyEML1QYWDsVcbPWNjTs2gtlzPztHolvT21F0miJbGMh2LVQNJ7KUjBFKz0sgsOqgXQSgXF3voYgkZ7tTzBeCzEBqkI5vuQ4WgJfAdRHWe77bK6rc3EItSXFD+7JPoniabvuukMMNGaMB2UIi/ggQ8UxjALcfB2+n5omq4qUkJl8K2n/vowGFXGtHzNt4uLdvi2FIQRk0uS4Z2zPiH/Ja1/6JAuGWOMAHCHL7wyIo6yiWvRufEB4H948UtCl2WwLrTn0Uyns8vg0PMjmYWZVsZawxPkxwVjOWUflEB2kfJV3KbNrHglms4BFyoFEh7A+3U4WKqCr00eXlWDiv3WIk/PnIIXHbCBrbwRQGLYvW8njpvS7dnEw/ysTr2ZmTQJ2MKXuKoTZfczI8quS+67eaQyD6jTpNLEaDrgUMo5rDnp31vFW+Hi0GO+aoq1ugZ+SvO0egWwYeTXX9s0F28fITur3H25Keik39Hp2R5PiGzG9D5bVTt9mfGc9XGle3+zqntZj+M8cyaG9EkR5TMMRiomZNYtXB5QWC/44kxMsxett0GdzYDLir3nl413OVAyY8QFyjP5X+nCGT51JA6Caqtdq01fvPxLfqR6a9L2MEGfwq1lJlqRNAZVTPyD372V4JUBMHFeItMXZ8B4fI76birV59YC0iI9YT9x+umbHNoWOO86v/nmGqs2HHpvAg0flcLvaInrqUZxYIl76/Crhl5L/2t26dTAeWjVqDGOseaQ/f7TtlpRvtQSMPOTxBA3nCnN0sbLB872xDafimr4WipHoV0yrNDYxcfhAoNlSNGc9MR/4Eu9WGmg5cGNjOlZW7kX74VzNVXUAsMtJARAIozRFQnz8bXQ2y1ieIGv+GkRHWlzNcie19FWLCRgcI1qoMobFwRdiRSHf7F2W1B0RWwYBmlShlhMZqabAMNpvtuWDaV8iM+Ot6bXxriTR9oPGPT2SEQteGvEP/qhLnhdupyrGzWxL+Fjo1XHwFwxE+R6uuw0qG0LiXppx17zTAToYrOe2lcZNVmnpvJighzqUvHX6BFzA62iFovuLwXbvHl7NS3rS+JmrvYZCYbucSEoA6yeq8Vgc+VdR3z6RG1pSqChyUc5qrpeFt9hykcb1vtPpND8OraqggqXTzbSoq5zo3DnTErGxv6qh47iepmMddEseDB4/XybbPGhHkKPJ9wnek0kvfaVw0BNVYqubokPkY5Tj4+uqt7ni2ydzN9xo10SYFD0ZeBXVG0qxJOvUtesx7rYVMBL5GPEh61En/vhaOmK4Qqjssy8HjNPTNuejgA/7ht9ca8BYXts1aAlaW8vDFRWiW0TjjsLuZXdN0vWEQT+VJPATB6ydqgkYQkDyFJu08aNR9+n6JQ+Lk75intOFg+WmX2F51giOXpizzk66QjbBdxs/xzTfCOqVDpk6CkC2i4SlX0pb9197DlMrvHO4jUXVpelJEu+YS4M2lk6W0hIDcy+WSunP3xpmidB45awxPdo9WIZjRH66lA74FzmazWt1jonrODQ/6o7ag/HnYpiL7BL2jnCyRsgsMvW7xKz4sk5F1l0h5U1/cDVtbZKzQ8UmsrwmrgFY4e8VuN9aneFcP9N2UzeFm5J4xnA5cf0JuksrIwcj607urs+ap/Owsr82EdOuJI7nXwirPBvzjVZGrOowQCKlTOoZDokrYzIi8dTdm2Q4kP9AuvX063TSZio3/CwnNntSsKPI/S43sM7L6kuYuweQJDgSsBkwBUvya+65hfUkZFwUKcOlaoQy74P3bhxwMAocqcPh+iUeNWnTEv74lP7fsJa6kqPAVgYrqKDFMX56VJTVWlPjRQFjJ5H8+4Y/YvUwfnhhHBH9YuQJWAs+fjXPq6pdPkmhAt6bi+E7jP2+EQd3dGqJOKItS0E6vQcTQjc+XPJ0kPnlmCS7i+sd3mXJgAA/AjHVv6Hecgt0SMOxoWvB29NcqhFqfLdNg7Yp3bp5SKD9gPI2jRCW58VU8AhOWs6sDeQbqu3A/yB+E1VaipQB1Fm2dl0shDbW1JSBZDDmt4YJhhrYi8EkkKRDKxxgm9lWw0g+TAfxtr2oKIRz8ELCt1ZqCcUW7effnJwMF0MFc7hzMggBwSw134+Fu2tuTOMI01xxohf5WkAoIgtfB5cawwCjyEQP4kd1okVzftP8wpnNEtIluGwXp2lIyZTsBAVMFdXJsJ4yVdmakvl1BXN71TCajjRE/2Hg3cuJ+nuqqneL5MoR1MIu4OUDWVMqNOu/QWVXgjSmUChchrUaekLWl/xSql2/+Mf66+Dt+uiyTcxCn3W5yZBuT/7E+/3OTsW+rdBXnmQZTSVVYWfosDXKnWtfR4fyPuNv14S/Q6Nw+WdDWSHgqqCZhTEhKz8mzwtUwsofTCQXtl/5WG2L/+i9XOoULXIxTuJrY1RLLqMlGzR1fsYWbPotIRvJIZF2hRAVkuMDRLavnHVAzWQag5OFKguBWjEwX5lqkVAYYi1+tQlZuEdxZKoDUJ3AlBKKAoF911C5PNaMH5TggjXund6a6RUW+a5ZdLP0OoQZSeUSvoeUuhgbvUS+mkhLYlv9+xeRNpV9l5INJWaNw1VVegee8UcFxe/MqhFgNG+39nESauT9GGJD6yR3qQahmrk+KQW7zxfb7Ok3+mifTbpzE3P25hbZITIgLMhMbwHzecega/ChpBu4TLP36xFMLdbCISLrA7xknMxW8yH/rq7CuKYvU1bF5tMOT7WjikABf5F/WsZ3pIKD7T1z9YARWAX+LHKbUP2ANo8No0Knjq4DzJFh0JfL7R/5B3lAoZ+cI+a2yel5gjTWVdJhnXZ2fgxndKZTf9oaPs4KyP8Q7GVoWltMh0PAvybA4SqrHSTul6hpqwxR5GiwwZ0Cg1Wp6aHMA7hBXJj/wSQy7izMxRWaonRU010lxm7usk6Obpa4AQMJYHoBFa4pYQLwyOfU46yhLeGS5w3G0TcCnKnGhJuZ9mHKexcNiPK76bm8lrl17V66FTEoT+UjnIUlcy10Tmw//FtjMoJd/fyiASSKNNkojFxrGnXTNo0H5yFJrF9IprOcHbljuscx0Zmot9SSmnVl8W9kzqqTqbTAgzqZ6ravkO2t37fxV+ZuUl6CcfGxJFIexTP6OjXz173itUjmH9UmT2ZxiHBpJPfL7LAiMsDXEhFthaaL3I9Igj4841v7ld4C12tAiTHr/NQf4IehZiWATQFyMMZLMeeupz5LZrMQ4o2AK/gnv2fK78b3cUNRmYGXbTpF4xPvlAMO6ntBp0BhKTVpGRyXk/u/ktdmIqfWjWrsnwSWRCeOsWmz/KESkAQBOsA3m2H9DpBKbXqfYTjFRhHsTV35jIix+iqSlh2vvNBI7kzRq+QKRdMI5vk1sI5eS1ef9oICmTMcK2oe1OdVJrVU5Nxc7kJXjAGdkrZqRickGXVCsNzU4L77avA/XbNho6pWRKk8/HunMDPDmSzMcQl0fx0lr/LHlEB2N5qAxsQPtZuoPx6OPN1lhdOY5/T+kzPYZ6iWGdkEuQjXXO1mTKgsI2dTled2+c/ILSenLH2iKPs44Vmzax1rfxDlrn4JkiMedT0DnUzdVCsmkl5DtUQeey/Mj0lVakyzVvBXqr50y4nAxwN7eiL82+BbPMwPKJJFaI2kI+kzW8IrPBzQLfVJheWleo00e97S/t1rjyV7ZNbGOcbRPCZS39hWYyefVlX/UVdsNXvHUAhDdkDGSallIG2+knZcJDvzv/r/69RoX3a7SeHblkp6ODJjzrQ6a9QMfVdW6f8M0NIlpJ6neYxzgdCPuNwNipDfGjlm0mHTerylUOCSSEaPFAttZRKK6yrLbzL5MKS3rWzfJurvNkaTz4+vH5hIbLqUdvjM/h3OPcU9pCSSPv43fNFR7fzY1JgZvacpJb+U5MS+GScw9LJFEdPQq7fB3HpduTsvUFIQrI1DcefGeND00jvbuNYl0/nlOpnpvF/zrIR3H4lQOdbx2Xnv47oDORz5ADrmfbbgvMiTAYxPZeQxgYKJ1fKLQSMoEwgICVwN0hMBgfOzTsJJQsKQzfYfbhwmeQlzislqqN3HeL6112N5igJg970lN+2ARSBLEJ9BQpo75pE6/v9DT91BdDN0MKSildgJOuyP2dX67TCzDJOdecQpm8kOc1fqlHbpUrQdQHslKmGo8mBWMdinOxnF8sVV9DXE94IVsIZb3zeLqG4TNgzGZyVr60LsHrlMtbUb7DU90SFoqUgXT08hr8pbFmKLrkaIjId966ascxhBMD0Kz2PUR86Vk7TYPLTzJ6x7R0YGZcsY7OT9AQ6Cmbk49b16RDpM2lFQkZkeUZfs2XIIx9gsTnmcsRqdQFsYpgPot6UJHRRTOWAKzLfwL3JNvt/rfKXlfixa7R4/cWrmmz18ZxKiQVx5Y9+qMO/4xWb+DZfOtV1M7Hm56zR66gaC6zScd5/cvYtpsHBWmQpTpIG02rObWRipzs9CxgVW5J8ukPN1pVedS6HHiON9/ltxLDjpaaxGhljtNKNCIann/ltjj+G47i+5WvaiBE7fS0TSUfXwSmaVT/GDaaOqGOjcY4xswG/15g78VNzjq2lBXZ8E2A0PLXiknPDg5O3P8DtMTy3ElKhIKck4f2g7MlP+Hx0ztrtelxjqqvdOgn91hUWszwMNHyOd8irc5Y+v+SKWnkAM2AYq44TM3JmH6sMT2zabeUj9Fcr0TkXgJlqfXscH1A4b2KhUCGk+2n2uStSVUU0bhb0LJGvWvx2s2sujKboZmi+e/Qx1bSSDYfyLFtthQdmCqSt6Qy+eMmjWDK563Hf2W3NsXw2jWTbMGHzRmyOWIX8Bs4oDmsgFnk0eT6EqaBmif2DlNHD9Vfywznbzv/HJfX7ZjkfnDCB9HFyikcDf8fBgC/JcRDM5hJD8m19eW5tF6ljY77qeuvvtdxT3To2vPfpK1U+GFSihtwd+i0efEWJpoJFikMOt+CNADLv5j1zoaHLGs7gIzCo2owYIFQ96JCV7nm2UAvn9OJGSGltE2EuwJsroumC2t/n+p/p4w/bq91qQSvooEsk8fFFfz9Isi3YjsLdkH82+gJiVCRtxZQEhYOPFBr/8vFERFz1n9yWV4r5PxqjK/s6OvaSLYs4xS+7QbUDapd99ngqWJOAzsM7PVEk/m8ibjlcc1RGu5sZtqsDrZ2ItUK6c86RNTL6nBB3KUZ1So2jGzAH2BShHaawLHofA0bCTvCu95FIOlfko4x15yS9euzGVC9atYshyiGOaanWXHdZXTcTcpm/IH3+UKQXofvUCW7brcuVxbYhEnqRWIlb1LjpXzon1sASSRAlzjiVkaOeBO+AoCKrv/adX/IZQWC0N/oVGgE7KzGvX76laAVdVt00Bo+RZ6TGZ5N/6pgDUpKUiG/uPzSYUS3MARLerXcE18jt9r8xE1RWgj1tV9TGMH6o2PESvmuECeJU8QVRodk2GDExsTwizpU+tzhW/jaohluyd7KVAzRniCgFnCLpm0mqRT/N3gn7ac7mYkz0blO98kUUtak6Vri92sVAq93gbg9v1xj68m5g2azfd79IXuFP06VjbJsstB+ACYKmFmKvhfcTTMPB67z5vgJWRpRIs89aLW4iN/NEz5BmwMjYRbVIRtElhb+wa1SqhhSA+YIslgNRdxbdiRwNgCYNe7bD5t8lePgdkxg5txhC27WgRoa1cJBviMeAmwOT8RqHD6SgPgVDtPNuYwiGWsOXxip2H+jZO2J9jwdrabWPB41+UO3vwL+taDcImKrOGYnXlaR2ywfNjquTgLoMcIoURk5s5VbHkBFSbWV201VA+RgRVWG7z3J1JiPDHTdxucPwcdN5OqndK3QFxbTxYOcuEaV3pAQHPp7C1Je8+rxEhr26J2AwfDB3hbKsNTx/vhSis/W4U0ZkQi7XsBPiD/65FwmhDJaTgC4ObrGTPFS1ktZ0yZZQQmac8AF/pvXR6/+VS5akrT5qv49QMR7Q+yiP1yQ6w3wRM4uWurfYY96i0tWRS/9IUyWVRyo4HSZKclgE4X0gz6LPPRZd7M5afP/0JPF64Su4vPBys0vtUH8X0+y1DQh6qh50pR2hWT19x6ZA/2EGEiukd97/bCffMlgH+g/7MtInyyotZEQgZzHvotO/CBfjdJClrrhELxFhxnXSAQOlU8WT0Fk0ChUMfY8MjGwq3Da6k4bFiW16NTNrIEJHa19x+8VmhbFEcbxPjNNp6toMmixA4qRX6XLO6o/i91xzzqTJoKtXOSp6hho15DMiFjfRQXNpgPZB//QkhGOwhRGGnHTpRlhFjvxnOuqyDwjl9S2OQVnio2Ql0zYLat6LgY8c2n0TJmnI4qLgbf0hCWi0+7PPO4oglfPpDA+tw9jDurCSr0m17M5y+cKYdw+INUW5cfnGfrgkDEpZ2Fs2fg48nJpwhtHDShKr1yP/VdUu1Fk3BkC9JMHWObbONUExt6PDIe05ERqW3A5dmSULVyxJ4QbUy8wcDMDtjBVMJ6oTy75t4wBqOwSujQ5ziGwwkHGlgFxpQMDKdNGxTBQavDCKjKQrbnWEBQmH9wfPAKcL/qIemFmz1lCJMeGd2PlYcf4gZnVziZpDiStl43IT8FZ6jaUHosVdlWakBpWtqX+mnYxesF4JVeYe32m1er4nCE+MGaw/fM4fOjqa0Ag1fXFUsbWgjWAUxv9VElcHrnuLTQVtZwdpiAKpUzdJHwJhY8N6enQh4NBW/d4btztBtFbKi1I4lxrBV+C0Q18zTIuro4bPhAS2qWNIO0edQEy9yvXOFAauh7FvShBmXyPeQWHbSruTEhb2WVL7eOaoRZu4H1aOQY1f+vcvRWRkIoCvSqfzIVjtB70ebmES8fDJdLPNjr8kLBNdxat6NH2t5Ovcfr6CKqPN/hCRgbybANcdod9InmGoKkIjtX9nA0qZDBwqTp+XhgfYMaoh9OoEUFeEkNO/nX/YL0ABqD7k6hAYOXaFnCiutw24btB2YwBgdmJbGmEc1+7yqyX1qkVn2vp02fcPL4t3POeVut51wRnHjhfHJDbg7DGp7S2VmDfyq1CgPsi9dlqY06tUR93VTj0ByC+50O0qFgBrDmcrXtlGDEXoZ2idehmGxbZWo2nfvNb3rIw+b/vKzl4Df1clo5mC2Rwn1jDx1iV3Gdr3iDgxVCYCABBzCfu8Wx+/G2v8lI3EsCKcszg48BMvmKsZBsejmvzjpshcpgJhx251/zImCwTJxq97r5LsyYh9TqbF4Ni/5C9er3ZuZn4pNjTftHSM3TXzapFXbi6KnXEnAhuiQ0q3Qp3hwMJmiWQI30I90iGPxtH1zuq9AynvrbChjQ7/a1l09A1krKhYO5lvefhXQxRkWTFO0pdd1QJ0Kbj5QEmKPtX5/wMEH2XF8VYr6sdH8WQOI5KTrDzOqL6ejUo06aZ+qDK9vufQ00G049/zlfUrbafZDEpXFStAyeunYUZSpLBsKzRjmoULoVi35X3XNejnQyg4VLkRflMAFIQEJQw8UoeM9szHBZV9RQUjEy6zwccxsvRPYO6A5+A+G9hTgvbR4fX/yXtTZFfdSbBBI9Hqax2tOBuKrQoGUNyPHlkhNc1adLZJZ/Jb4cPFMx9DEOgacGoQWD9QgzAPuimm3iPRpFW7NQfEbIMXvL4JHsU/P0dSIjdUybm/c5/hlscgfAh8hIwfQLyOkPFlQIyNTo3vulLhF8sb20G2wTlj2JfVoqd1+L0CtEDOS9fwYZUdRFxPOpBYfAM9dK5WbkRrzyAfP09hAfLJtJQ/ZGRvszoP3Al3rrgDLFO9qKEu4ToajHmGKpswZokMLc6Pd/IRDWwF3A9uGOsnzrJXdCUaQ8aN7wfMOLA+uyB+qQRcAOLHpPOA9eiJLlpZrZbRbYwPPbH8u/bqpKIPXh4ua8+rbDlJ8rfjMhnMzRCZi5+OMbIOrUh/kLkPsrsGZOFwowwRom8EdHD+mZ65iRb1XtD4U6wYbqojabNbFOIYHG0HyfjTfq6n7bJr/AcZELzSFZA5jx92d++HqoYGYzNVpLWoffDzWu6JNCxU9GQzpcNH5P9V6MQCmH6LyGq00CDLOvqEl1APIy24hIs3QH7QD0olA4v7EyO3+PPLEMr0qAOW2j1YyiBsil24PeC1U61yFKMukA1sEqFfKHzk7E860cYwc0CxpP1Go1nGgiK1PfN7003J3sHKH7TNJO6T9fc1hINWZzlHGZteKJH6ukxWgbPM0VMm5njMIdq/IUxAsnZGqsWRkKpvPgeBySrfAB57TpVn6OBKoDMs41cka1cgIHxiEpReHuoeHjv9aTjcwOoJckfBAND2mgtITwuDRWUq/NflzS36fwC8Egz4nVXvJ6nOE0pSAyvDePyKDYY/DAbE6+HjczmRo5Ya3GH+HmOA8yba7olskFy4ptUXoRhf+7hTM03RiCVTg1mCnSEDv0duXhTf0GXeWZDSNd810OwL7ppjDlzuEK06uVkHI5Eze7kX3nVHUxReD5s10MLiAnqq98rtvvSulF0VAydvbrPD2VDRdSdqdopga7hW1WNqGEqDORc8LXLYmXZ+kDCeRubhiMDYkQfegbdWN4N6FaWX6Qud4bLHKVnJzIv2T3xIIZ/jXqdcBVRcTh1Q+hLGWBT/HjouRuJeAM2dX/8z/+Scy4QQLoTSR8BMG9zpTmrWRipzf/OIaVtPW/l6tK00CTyAPhYneiRgn90wiJwQHTFWeGca69pbfKpV22STf7d42VPP3m04lgJYt8bQ7I+Q37iL/FQ/fGTcD9zoEMCdaPxEvxP/1chxsdMwkv4bjpbe9AMaK+0+Rf4uG0yPl/yU/YPsLhJsmwZbpr+9Wxq4U6RCgcNnwT2WdFaKe3ltccmd1uksX3t8PNtCBITbVfiRfTWt0pq24CPU1V9CVDkcbXVBAujS3BZQjePlsjEGKMvQVILa7xtWmYDPzn3Q94LPoe2m34s1Jv2n1T97tNBg/KyXG5oluhlCqFrkDqcz3KosisHSjd8nXNp5SCRrihYiMXbN1EXOoQa+FP8Bt2iKrCHWb+xpLymG8OCkmRrr+uFWjjlojjAJyS6S9Xy3ELcNetFqEsUaoEXDyqvIoYcoF+Pol+DLJjyPC7lftUe1l64x78Lg/XLUSreYUQfNLuCV6AUxcpIBCJPwHDV0F9Ovt/9wVxgjLMO0JkkMAkh/wfeGLj32DASvUI7r5RFKZsMiqJIQ8WfnPI1s6Mkw6Z+CVcKbFJSOytg4YzgZPc9BxyM1d8s+9+K+xlQcbQz09v07HIyEmXJE03MAhtmpFmyUYxadQnOdimDoYUIN95GIdm1sd9ieZmZTNObpnF+viCeEe1SnCyUl2XqgH8G4TBuORjp8ifiCs8Zh7TcmRimVQiyhBFAfr3PsRHtQlnHFxTaG6lkL+7B/YsSPbkjPg=="}');


--
-- Data for Name: onceward_terms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_terms VALUES (1798792292.023744, -1442544003, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, -1294024042, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, -42333570, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, 750886811, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, 1722223237, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, 659661781, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, -1938923843, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, 633056548, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.023744, -120569333, '0c3c845');
INSERT INTO public.onceward_terms VALUES (1798792292.266377, 2102757363, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798792292.266377, 1112724694, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798792292.266377, 852008821, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798792292.266377, 816222836, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798792292.266377, 1196972791, '0f94cb8');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 1394209959, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, -1294024042, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 1722223237, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 1425941154, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 659661781, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 22489995, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 633056548, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, -120569333, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.003484, 173376146, '0ffe3ea');
INSERT INTO public.onceward_terms VALUES (1798792292.376205, -1428685130, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798792292.376205, -152246567, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798792292.376205, 659661781, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798792292.376205, -1850508374, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798792292.376205, -120569333, '11fff42');
INSERT INTO public.onceward_terms VALUES (1798792292.517782, 1771076775, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798792292.517782, 407831404, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798792292.517782, 1719096570, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798792292.517782, -1850508374, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798792292.517782, -120569333, '24b4b05');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, 1891883104, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, -183208497, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, 1291361463, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, 852008821, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, 1167167304, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792292.463978, 816222836, '255d9e9');
INSERT INTO public.onceward_terms VALUES (1798792287.17085, 1982424646, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798792287.17085, -622449302, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798792287.17085, 41907947, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798792287.17085, -2138396986, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798792287.17085, 1681781220, '3375d88');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 1735888491, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, -1702635223, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 1032865700, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, -1202507469, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, -2028986880, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 443745149, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 572109685, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 1781261930, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, -2131348093, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 2108927138, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.650321, 1493979294, '3bf0f43');
INSERT INTO public.onceward_terms VALUES (1798792292.279392, -1420787960, '410400c');
INSERT INTO public.onceward_terms VALUES (1798792292.279392, 1720232438, '410400c');
INSERT INTO public.onceward_terms VALUES (1798792292.279392, -1792772349, '410400c');
INSERT INTO public.onceward_terms VALUES (1798792292.279392, -1025686794, '410400c');
INSERT INTO public.onceward_terms VALUES (1798792292.279392, -1847413594, '410400c');
INSERT INTO public.onceward_terms VALUES (1798792292.438077, -183208497, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798792292.438077, -2135569528, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798792292.438077, 2102757363, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798792292.438077, 852008821, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798792292.438077, 816222836, '444b1c5');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, 2102757363, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, -350162710, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, 852008821, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, -2028986880, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, 1948873342, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, 816222836, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792292.544413, 1511939200, '4a70337');
INSERT INTO public.onceward_terms VALUES (1798792283.603659, -1825398698, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798792283.603659, -622449302, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798792283.603659, 683029809, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798792283.603659, -1135941744, '4b5885a');
INSERT INTO public.onceward_terms VALUES (1798792292.358929, -205461072, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798792292.358929, -42583543, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798792292.358929, 1010321491, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798792292.358929, -1850508374, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798792292.358929, 1304265155, '4e5cb37');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, -622449302, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, 978809301, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, -512125746, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, 659661781, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, 1308987374, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, -1232952681, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, 787158986, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, -120569333, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792291.938516, -1116144642, '546c42b');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -174848021, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -1702635223, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 1032865700, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -65257923, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 187072672, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -1202507469, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -2028986880, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 443745149, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 1302890162, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, -1816619708, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 1511939200, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.598414, 2108927138, '5598ad8');
INSERT INTO public.onceward_terms VALUES (1798792292.635296, 1493979294, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798792292.635296, -622449302, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798792292.635296, 659661781, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798792292.635296, -120569333, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798792292.635296, -2088343284, '58a6ad0');
INSERT INTO public.onceward_terms VALUES (1798792292.04736, -1098718349, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798792292.04736, 140641030, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798792292.04736, -1311785230, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798792292.04736, -407076901, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798792292.04736, 130201708, '5c56f0a');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, 429282565, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, -547689632, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, -1274604247, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, -612381635, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, -208438145, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, 1882193382, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.29924, 2045720130, '64541dd');
INSERT INTO public.onceward_terms VALUES (1798792292.207036, -357456026, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798792292.207036, -227940834, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798792292.207036, 658656456, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798792292.207036, 2134680093, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798792292.207036, 173376146, '6f5249d');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, -639127410, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, 659661781, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, 1676918899, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, -818599083, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, -622449302, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, 1366060789, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, -539618294, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, 1170173258, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792292.037734, -120569333, '6f99156');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, -685649392, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, 1982424646, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, -1629899070, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, -381924210, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, 1559634771, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, -314144642, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, -639127410, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, 948504954, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792287.185422, 1954669752, '73c218c');
INSERT INTO public.onceward_terms VALUES (1798792292.018011, 1394209959, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798792292.018011, 657613992, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798792292.018011, 22489995, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798792292.018011, 633056548, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798792292.018011, -794174977, '79ee0d6');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, 1982424646, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -622449302, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -762398329, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -1629899070, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -639127410, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, 2077251673, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, 948504954, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -611800161, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792287.10937, -1844110863, '7ab7d82');
INSERT INTO public.onceward_terms VALUES (1798792291.962537, 1013569311, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798792291.962537, 1542916932, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798792291.962537, 406519632, '7c1ab2c');
INSERT INTO public.onceward_terms VALUES (1798792292.059718, -622449302, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798792292.059718, 2134603508, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798792292.059718, 1314181115, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798792292.059718, 659661781, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798792292.059718, 1229631734, '7de796b');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, 659661781, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, -521545973, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, 921087258, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, -1850508374, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, -120569333, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, -1165262863, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.674814, 749109495, '894b59d');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, 1891883104, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, 1291361463, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, 852008821, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, -350162710, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, -2028986880, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, 816222836, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, 1511939200, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792292.560891, -584754449, '8a9dcf6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, 151611679, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, 212015207, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, 659661781, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, -1576004282, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, -1850508374, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, -38700760, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, 1926617771, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, 1920304819, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792289.876135, -120569333, '8f4fbc6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, -205461072, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, 734163169, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, 2102757363, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, 852008821, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, -162026111, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, -1141368202, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.327763, 816222836, '97b3ac6');
INSERT INTO public.onceward_terms VALUES (1798792292.392909, -953762978, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798792292.392909, -622449302, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798792292.392909, -62125520, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798792292.392909, 659661781, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798792292.392909, -120569333, '9909ddb');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, 429282565, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, -726227364, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, -1274604247, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, -612381635, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, -617851314, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, 1851620353, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792292.287679, -1850508374, '9f0f3ca');
INSERT INTO public.onceward_terms VALUES (1798792291.981344, 1013569311, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798792291.981344, 1542916932, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798792291.981344, -2115927866, 'a055541');
INSERT INTO public.onceward_terms VALUES (1798792292.310134, -205461072, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798792292.310134, -2139706807, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798792292.310134, 659661781, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798792292.310134, -1850508374, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798792292.310134, -120569333, 'a7c692b');
INSERT INTO public.onceward_terms VALUES (1798792292.27448, 1760394173, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798792292.27448, 541634524, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798792292.27448, 1196972791, 'acf6f30');
INSERT INTO public.onceward_terms VALUES (1798792292.447998, 1760394173, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798792292.447998, 541634524, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798792292.447998, -183208497, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798792292.447998, -2099619747, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798792292.447998, -556805718, 'ad8b556');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, -413308963, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, -1741456396, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, -539618294, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, -2088940507, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, 1822624256, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792292.161866, 1384882146, 'b30063e');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, -685649392, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, 547332829, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, 978809301, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, -381924210, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, 1559634771, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, 1308987374, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, -1232952681, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792291.952778, 787158986, 'b63ee84');
INSERT INTO public.onceward_terms VALUES (1798792292.504775, 407831404, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798792292.504775, -13758005, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798792292.504775, 659661781, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798792292.504775, -1850508374, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798792292.504775, -120569333, 'b862e17');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, -622449302, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, -963022885, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, -461118718, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, -460886878, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, 659661781, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792291.875844, -781187539, 'b92c4cb');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, 1760394173, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, 541634524, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, -350162710, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, -963022885, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, -2028986880, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.553966, 1511939200, 'b9799ab');
INSERT INTO public.onceward_terms VALUES (1798792292.120259, -1555471149, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798792292.120259, -246387932, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798792292.120259, 319247177, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798792292.120259, -1197267261, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798792292.120259, 505215160, 'bae07ca');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, 970127837, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, 978809301, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, 659661781, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, 1308987374, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, -1232952681, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, 787158986, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, -1850508374, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792291.917691, -120569333, 'c307793');
INSERT INTO public.onceward_terms VALUES (1798792292.191151, -876420825, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798792292.191151, 659661781, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798792292.191151, -1850508374, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798792292.191151, -120569333, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798792292.191151, 173376146, 'c7baa7f');
INSERT INTO public.onceward_terms VALUES (1798792291.810031, 659661781, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798792291.810031, -963022885, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798792291.810031, -622449302, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798792291.810031, -2028986880, 'cd85120');
INSERT INTO public.onceward_terms VALUES (1798792292.139461, -1555471149, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798792292.139461, -1296150442, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798792292.139461, -246387932, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798792292.139461, -1197267261, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798792292.139461, 505215160, 'd1cf77b');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, -622449302, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, 1379788010, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, 659661781, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, -1209959662, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, -120569333, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, -351692108, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.15254, -682117471, 'd38ddf7');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, 1207924684, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, -489807518, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, 1312853543, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, -1741456396, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, -539618294, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, -1753604156, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, -2088940507, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, 1160065377, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792292.176382, 34272473, 'd68e348');
INSERT INTO public.onceward_terms VALUES (1798792291.98766, 1853914348, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798792291.98766, 1962804294, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798792291.98766, 634938028, 'dbc8b18');
INSERT INTO public.onceward_terms VALUES (1798792292.222463, -539618294, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798792292.222463, -963022885, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798792292.222463, -622449302, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798792292.222463, 889297856, 'df2a20d');
INSERT INTO public.onceward_terms VALUES (1798792292.131027, -1271213385, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798792292.131027, -1555471149, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798792292.131027, 1245319210, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798792292.131027, -1244012978, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798792292.131027, 505215160, 'dfd10c4');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, -380485225, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, -350162710, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, 2102757363, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, 852008821, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, -2077232649, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, 816222836, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.414498, -2115927866, 'eb67134');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, -134033199, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, -1252088725, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, 855416705, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, -401255743, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, 1682847581, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, 2132048496, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, 717389610, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792292.090431, -1149097492, 'f0fec0b');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, 1982424646, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, 1805546695, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -622449302, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -1041120893, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, 1704919419, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -1629899070, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -424305223, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -639127410, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -1484838185, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, 948504954, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, 1357859996, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792287.129706, -1892268631, 'f21bb3f');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, -622449302, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, 978809301, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, -512125746, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, 659661781, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, 1308987374, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, -1232952681, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, 787158986, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, 1881720983, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792291.907143, -120569333, 'f35b420');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, 1982424646, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, -1629899070, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, -639127410, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, 659661781, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, 948504954, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, -1850508374, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, -120569333, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792287.041879, -644484225, 'f3ad029');
INSERT INTO public.onceward_terms VALUES (1798792291.888948, 2092061483, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798792291.888948, 659661781, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798792291.888948, -622449302, 'f46212f');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, 1982424646, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, -622449302, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, -1629899070, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, -1143941763, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, -639127410, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, 948504954, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, -1112748124, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.151048, 1981602845, 'f5e349b');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, 1982424646, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, 1805546695, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, 1105329717, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, -622449302, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, -1169832454, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, -1629899070, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, -42583543, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, -639127410, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, 948504954, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792287.092522, 1010321491, 'fb3280c');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -42583543, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -1850508374, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, 1805953327, '1367ddd');
INSERT INTO public.onceward_terms VALUES (1798792295.778167, -762398329, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798792295.778167, 1805953327, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798792295.778167, -611800161, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798792295.778167, 1552455647, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798792295.778167, -1850508374, '2224f71');
INSERT INTO public.onceward_terms VALUES (1798792295.460193, -685649392, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798792295.460193, 173807109, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798792295.460193, 659661781, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798792295.460193, -1576004282, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798792295.460193, -921372592, '33553d1');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -1005108927, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -963022885, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 18645532, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 659661781, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 1016258592, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -208617949, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 1529390634, '33633a9');
INSERT INTO public.onceward_terms VALUES (1798792295.569392, 1760394173, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798792295.569392, 541634524, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798792295.569392, -437473977, '3869d8c');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -242261768, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -2066618134, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 659661781, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -1576004282, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 1649434154, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -921372592, '59da4a9');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, -1128394863, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, 1891883104, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, -437473977, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, 1291361463, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, 852008821, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.591175, 816222836, '5d457a6');
INSERT INTO public.onceward_terms VALUES (1798792295.63018, -1083301675, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798792295.63018, 1805953327, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798792295.63018, 659661781, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798792295.63018, -1850508374, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798792295.63018, -120569333, '66331e0');
INSERT INTO public.onceward_terms VALUES (1798792295.534892, -632666775, '77de783');
INSERT INTO public.onceward_terms VALUES (1798792295.534892, 1480377091, '77de783');
INSERT INTO public.onceward_terms VALUES (1798792295.534892, -1609243164, '77de783');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -437299059, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 173807109, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -1576004282, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 1010321491, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -921372592, '85b37e1');
INSERT INTO public.onceward_terms VALUES (1798792295.505044, -632666775, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798792295.505044, -539618294, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798792295.505044, -1609243164, '976fca7');
INSERT INTO public.onceward_terms VALUES (1798792295.522212, -275421499, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798792295.522212, -632666775, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798792295.522212, -1609243164, '9a835b3');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, 1312853543, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -762398329, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, 1805953327, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -1850508374, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -1869894304, 'b440ec2');
INSERT INTO public.onceward_terms VALUES (1798792295.542893, -437473977, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798792295.542893, 2102757363, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798792295.542893, 730318874, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798792295.542893, 852008821, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798792295.542893, 816222836, 'bb34cf0');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, -1005108927, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 763905571, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 18645532, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 659661781, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798792295.475771, 1016258592, 'd14bf28');
INSERT INTO public.onceward_terms VALUES (1798792295.658615, 503743130, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798792295.658615, -437473977, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798792295.658615, 1291361463, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798792295.658615, 816222836, 'd2cba2b');
INSERT INTO public.onceward_terms VALUES (1798792295.55476, 503743130, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798792295.55476, -437473977, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798792295.55476, 702569714, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798792295.55476, -704865889, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798792295.55476, 816222836, 'ec28918');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -1850508374, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, -120569333, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798792295.808215, 1805953327, 'ecde966');
INSERT INTO public.onceward_terms VALUES (1798792295.715948, 1888121444, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798792295.715948, 1805953327, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798792295.715948, -42583543, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798792295.715948, 1010321491, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798792295.715948, -1850508374, 'f3a3612');
INSERT INTO public.onceward_terms VALUES (1798792296.096098, -1517784703, '7592244');
INSERT INTO public.onceward_terms VALUES (1798792296.096098, 659661781, '7592244');
INSERT INTO public.onceward_terms VALUES (1798792296.096098, -1850508374, '7592244');
INSERT INTO public.onceward_terms VALUES (1798792296.096098, -469485650, '7592244');
INSERT INTO public.onceward_terms VALUES (1798792296.096098, -120569333, '7592244');
INSERT INTO public.onceward_terms VALUES (1798792296.13177, -638107766, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798792296.13177, 1216973641, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798792296.13177, 659661781, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798792296.13177, 18645532, 'e56d7ec');
INSERT INTO public.onceward_terms VALUES (1798792296.13177, 711009852, 'e56d7ec');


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
INSERT INTO public.onceward_upstreams VALUES ('fragile', 2, '{"id":"fragile","version":2,"failures":1,"open_until":2114152292.23113}');


--
-- Data for Name: onceward_workflows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.onceward_workflows VALUES ('808754c84630417d2d3d1f13048e52f1', 12, '', 'in-the-clear', 'open', false, 1798792287.041879, NULL, NULL, NULL, '{"id":"808754c84630417d2d3d1f13048e52f1","version":12,"caller":"","name":"in-the-clear","created_at":1798792287.041879,"changed_at":1798792287.041879,"operations":6,"succeeded":{"shop.stock":1,"shop.keyed":1},"last_writes":{"shop":"73c218ce-df72-4d05-a635-56a32bf6ff15"},"successes":6,"last_successes":{"shop":6},"last_sent_at":1798792287.185422}');
INSERT INTO public.onceward_workflows VALUES ('a71e814b71d13738ee3f2048323788dd', 3, '', 'expired-bodies', 'open', false, 1798792283.603659, NULL, NULL, NULL, '{"id":"a71e814b71d13738ee3f2048323788dd","version":3,"caller":"","name":"expired-bodies","created_at":1798792283.603659,"changed_at":1798792283.603659,"operations":1,"last_writes":{"shop":"4b5885a8-c0a7-4cd5-a6b9-ac047b401bd0"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792283.603659}');
INSERT INTO public.onceward_workflows VALUES ('00cab1bb2afdfcf4fd71cdfeb56d84d8', 2, '', NULL, 'open', false, 1798792287.17085, NULL, NULL, NULL, '{"id":"00cab1bb2afdfcf4fd71cdfeb56d84d8","version":2,"caller":"","name":null,"created_at":1798792287.17085,"changed_at":1798792287.17085,"operations":1,"last_writes":{"shop":"3375d88a-57af-491c-9c19-486160b3f596"},"last_sent_at":1798792287.17085}');
INSERT INTO public.onceward_workflows VALUES ('0a826d6848d1d1db60aee6071e83f537', 1, '', 'plan-in-the-clear', 'planned', false, 1798792287.22296, NULL, NULL, NULL, '{"id":"0a826d6848d1d1db60aee6071e83f537","version":1,"caller":"","name":"plan-in-the-clear","state":"planned","created_at":1798792287.22296,"changed_at":1798792287.22296,"constraints":[{"that":"args.item != \"gun\"","message":"`args.item != \"gun\"` must hold"}],"plan":"0a826d6848d1d1db60aee6071e83f537/plan/a63e3ec109e3a2c5"}');
INSERT INTO public.onceward_workflows VALUES ('bd85cf10cb2cea2979a8f0ec5d84da0d', 2, '', 'under-an-earlier-key', 'open', false, 1798792289.876135, NULL, NULL, NULL, '{"id":"bd85cf10cb2cea2979a8f0ec5d84da0d","version":2,"caller":"","name":"under-an-earlier-key","created_at":1798792289.876135,"changed_at":1798792289.876135,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"8f4fbc66-5955-4f52-9bcd-aa15d7e4d5ab"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792289.876135}');
INSERT INTO public.onceward_workflows VALUES ('4e963245382b86eb44ae0b2acb1eb3bb', 2, '', 'failed', 'open', false, 1798792291.810031, NULL, NULL, NULL, '{"id":"4e963245382b86eb44ae0b2acb1eb3bb","version":2,"caller":"","name":"failed","created_at":1798792291.810031,"changed_at":1798792291.810031,"operations":1,"last_writes":{"shop":"cd85120c-31f5-4cca-aa79-2ed75191eda7"},"last_sent_at":1798792291.810031}');
INSERT INTO public.onceward_workflows VALUES ('ae9fec712df8216063d0b8b3b1f070a0', 2, '', 'not-executed', 'open', false, 1798792291.875844, NULL, NULL, NULL, '{"id":"ae9fec712df8216063d0b8b3b1f070a0","version":2,"caller":"","name":"not-executed","created_at":1798792291.875844,"changed_at":1798792291.875844,"operations":1,"last_writes":{"shop":"b92c4cbb-f55c-43bb-bb92-d831d88bd74e"},"last_sent_at":1798792291.875844}');
INSERT INTO public.onceward_workflows VALUES ('f28a09035ef8e9636c6a8148f3357e86', 2, '', 'unknown', 'open', false, 1798792291.888948, NULL, NULL, NULL, '{"id":"f28a09035ef8e9636c6a8148f3357e86","version":2,"caller":"","name":"unknown","created_at":1798792291.888948,"changed_at":1798792291.888948,"operations":1,"last_writes":{"shop":"f46212f2-6ffc-40dc-8aea-5b8afcd1c171"},"first_entries":{"86deafce25c3b3fb1c9bfa681c09facb":["f46212f2-6ffc-40dc-8aea-5b8afcd1c171","","dfcb59f2",""]},"last_sent_at":1798792291.888948}');
INSERT INTO public.onceward_workflows VALUES ('a4a2088bdeca60d3dd25dd8e7c7b5016', 9, '', 'runs-and-twins', 'open', false, 1798792291.907143, NULL, NULL, NULL, '{"id":"a4a2088bdeca60d3dd25dd8e7c7b5016","version":9,"caller":"","name":"runs-and-twins","created_at":1798792291.907143,"changed_at":1798792291.907143,"operations":4,"succeeded":{"shop.stock":1,"shop.keyed":1},"last_writes":{"shop":"b63ee84f-011a-41c9-8274-d1f277f423d7"},"successes":4,"last_successes":{"shop":4},"last_successes_of_runs":{"b0625e9d137d shop":3},"first_entries":{"bf5186ee55dc301c36d5a6243cc0f54a":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""],"20ac5af6f53494ed3e1b8da7665ad288":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""],"504dec709324f6f96399de1aeea48d46":["f35b4207-f4be-4757-acd3-c47669cbe2a6","b0625e9d137d","e4cd8a1f",""]},"last_sent_at":1798792291.952778}');
INSERT INTO public.onceward_workflows VALUES ('d99f965f3ad6b55a399c5b8e16e2bd09', 2, '', 'cancelled', 'open', false, 1798792291.962537, NULL, NULL, NULL, '{"id":"d99f965f3ad6b55a399c5b8e16e2bd09","version":2,"caller":"","name":"cancelled","created_at":1798792291.962537,"changed_at":1798792291.962537,"operations":1,"last_writes":{"shop":"7c1ab2c3-a8c5-4978-a3db-7cc64d0894e8"}}');
INSERT INTO public.onceward_workflows VALUES ('0bf400d1b948e8e53c890ef248c6efe0', 1, '', 'approval', 'open', false, 1798792291.981344, NULL, NULL, NULL, '{"id":"0bf400d1b948e8e53c890ef248c6efe0","version":1,"caller":"","name":"approval","created_at":1798792291.981344,"changed_at":1798792291.981344,"operations":1,"last_writes":{"shop":"a0555413-c73b-4c5e-9286-60c5c232d4e1"}}');
INSERT INTO public.onceward_workflows VALUES ('8b6acf0b5575dee53c157a5fa9d558bb', 2, '', 'stream', 'open', false, 1798792291.98766, NULL, NULL, NULL, '{"id":"8b6acf0b5575dee53c157a5fa9d558bb","version":2,"caller":"","name":"stream","created_at":1798792291.98766,"changed_at":1798792291.98766,"operations":1,"succeeded":{"shop.answer":1},"last_sent_at":1798792291.98766}');
INSERT INTO public.onceward_workflows VALUES ('55ce421087bbfbcf9cf5663d0418ca3c', 3, '', 'tool-calls', 'open', false, 1798792292.003484, NULL, NULL, NULL, '{"id":"55ce421087bbfbcf9cf5663d0418ca3c","version":3,"caller":"","name":"tool-calls","created_at":1798792292.003484,"changed_at":1798792292.003484,"operations":2,"last_writes":{"tools":"79ee0d6d-d873-4086-8b87-2237db7b6dc9"},"successes":1,"last_successes":{"tools":1},"last_sent_at":1798792292.003484}');
INSERT INTO public.onceward_workflows VALUES ('e82c70c21dfa9fd50c2d16292105c127', 2, '', 'tool-error', 'open', false, 1798792292.023744, NULL, NULL, NULL, '{"id":"e82c70c21dfa9fd50c2d16292105c127","version":2,"caller":"","name":"tool-error","created_at":1798792292.023744,"changed_at":1798792292.023744,"operations":1,"last_writes":{"tools":"0c3c8454-cf58-47e5-80a1-42419abdfda9"},"last_sent_at":1798792292.023744}');
INSERT INTO public.onceward_workflows VALUES ('de4e9f8f559abc448ebf2808283d64bc', 2, '', 'secrets-in-a-query', 'open', false, 1798792292.037734, NULL, NULL, NULL, '{"id":"de4e9f8f559abc448ebf2808283d64bc","version":2,"caller":"","name":"secrets-in-a-query","created_at":1798792292.037734,"changed_at":1798792292.037734,"operations":1,"last_writes":{"own":"6f991562-9442-43fa-8d30-a95d96be38e8"},"successes":1,"last_successes":{"own":1},"first_entries":{"92f46b122262ec7430aae76785d95685":["6f991562-9442-43fa-8d30-a95d96be38e8","","053e8d15",""]},"last_sent_at":1798792292.037734}');
INSERT INTO public.onceward_workflows VALUES ('60970f4d765dc6b67cf5508c4bb2dd8e', 2, '', 'interim', 'open', false, 1798792292.04736, NULL, NULL, NULL, '{"id":"60970f4d765dc6b67cf5508c4bb2dd8e","version":2,"caller":"","name":"interim","created_at":1798792292.04736,"changed_at":1798792292.04736,"operations":1,"succeeded":{"shop.check_in":1},"last_writes":{"shop":"5c56f0a2-fcc3-49c3-b3ce-37b31f778e1e"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.04736}');
INSERT INTO public.onceward_workflows VALUES ('792880a1139a5335fff361754f91eb97', 3, '', 'corrected-verdict', 'open', false, 1798792292.059718, NULL, NULL, NULL, '{"id":"792880a1139a5335fff361754f91eb97","version":3,"caller":"","name":"corrected-verdict","created_at":1798792292.059718,"changed_at":1798792292.059718,"operations":1,"last_writes":{"shop":"7de796b8-ece0-4417-8741-d8f281723120"},"last_sent_at":1798792292.059718}');
INSERT INTO public.onceward_workflows VALUES ('332c1853dea12c9942cce37ea225d4ef', 2, '', 'global-intent', 'open', false, 1798792292.090431, NULL, NULL, NULL, '{"id":"332c1853dea12c9942cce37ea225d4ef","version":2,"caller":"","name":"global-intent","created_at":1798792292.090431,"changed_at":1798792292.090431,"operations":1,"succeeded":{"shop.invoice":1},"last_writes":{"shop":"f0fec0b5-0469-4627-a71f-13f334a5ebb6"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.090431}');
INSERT INTO public.onceward_workflows VALUES ('ea34ca0e7540a359b7f1bc4bdbd6ef8e', 6, '', 'consecutive', 'open', false, 1798792292.120259, NULL, NULL, NULL, '{"id":"ea34ca0e7540a359b7f1bc4bdbd6ef8e","version":6,"caller":"","name":"consecutive","created_at":1798792292.120259,"changed_at":1798792292.120259,"operations":3,"succeeded":{"shop.switch":3},"last_writes":{"shop":"d1cf77bf-1247-489e-b1cb-75ca256b763b"},"successes":3,"last_successes":{"shop":3},"first_entries":{"1c11ba6ba51ca93c970fe8c1179e6a00":["bae07ca3-ec9b-411a-bafb-0cb4e60f7d53","","900fdf6b",""]},"last_sent_at":1798792292.139461}');
INSERT INTO public.onceward_workflows VALUES ('b922b6f0b594354ab4aef081fb1a849a', 2, '', 'own-credential', 'open', false, 1798792292.15254, NULL, NULL, NULL, '{"id":"b922b6f0b594354ab4aef081fb1a849a","version":2,"caller":"","name":"own-credential","created_at":1798792292.15254,"changed_at":1798792292.15254,"operations":1,"last_writes":{"own":"d38ddf75-8c94-4c6a-b6dd-2f0f4df7d708"},"successes":1,"last_successes":{"own":1},"last_sent_at":1798792292.15254}');
INSERT INTO public.onceward_workflows VALUES ('2e33ed4ad10b5fcc457fa386d7e0fc5e', 2, '', 'budget', 'open', false, 1798792292.161866, NULL, NULL, NULL, '{"id":"2e33ed4ad10b5fcc457fa386d7e0fc5e","version":2,"caller":"","name":"budget","created_at":1798792292.161866,"changed_at":1798792292.161866,"operations":1,"succeeded":{"shop.tip":1},"last_writes":{"shop":"b30063e5-9d0b-4397-8557-0e9c033c7dee"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.161866,"private":"4csCIjkzbepm4WqSBotgZUWIKRPBICQYnZXuUsOz8l/p7kmT+IQTkQFBYx+0BmIxoFsgrQHzSFGLaCCtOrdA7+nqS6M="}');
INSERT INTO public.onceward_workflows VALUES ('502194462bd6231f2f203bce87269c77', 2, '', 'budget-over-time', 'open', false, 1798792292.176382, NULL, NULL, NULL, '{"id":"502194462bd6231f2f203bce87269c77","version":2,"caller":"","name":"budget-over-time","created_at":1798792292.176382,"changed_at":1798792292.176382,"operations":1,"succeeded":{"shop.gift":1},"last_writes":{"shop":"d68e3485-be36-4c92-b4c4-fe63664d4313"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.176382}');
INSERT INTO public.onceward_workflows VALUES ('521c4e74da755dd8fda9017132e21f86', 4, '', 'order', 'open', false, 1798792292.191151, NULL, NULL, NULL, '{"id":"521c4e74da755dd8fda9017132e21f86","version":4,"caller":"","name":"order","created_at":1798792292.191151,"changed_at":1798792292.191151,"operations":2,"succeeded":{"shop.stock":1,"shop.parcel":1},"sequence":2,"last_writes":{"shop":"6f5249da-987e-4b78-960c-211657d40f7c"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798792292.207036}');
INSERT INTO public.onceward_workflows VALUES ('863d829c999b36f7602786ff6eec5640', 2, '', 'breaker', 'open', false, 1798792292.222463, NULL, NULL, NULL, '{"id":"863d829c999b36f7602786ff6eec5640","version":2,"caller":"","name":"breaker","created_at":1798792292.222463,"changed_at":1798792292.222463,"operations":1,"last_writes":{"fragile":"df2a20d5-0cca-4d20-88bb-ac424bcf9387"},"last_sent_at":1798792292.222463}');
INSERT INTO public.onceward_workflows VALUES ('8decb62dbf8ef66aa810e1aed02ebc70', 1, '', 'plan', 'planned', false, 1798792292.251839, NULL, NULL, NULL, '{"id":"8decb62dbf8ef66aa810e1aed02ebc70","version":1,"caller":"","name":"plan","state":"planned","created_at":1798792292.251839,"changed_at":1798792292.251839,"plan":"8decb62dbf8ef66aa810e1aed02ebc70/plan/01b1c0ca06ff14f1","private":"4csCIoYKGMfNtlhZdCk/TUONN9VaAiUxZZZgI4Try33t2et+K+s4pBSn6g4MrNcvGO/7yGKgGwcmzYUytNL1rjSS+VrA9sUjCdr4kplLhox+/quZ9Da0VcOU289DVKmPReqFn973pQMexFN3uLlctcrGD4toW7iwkKe229phyqe18g=="}');
INSERT INTO public.onceward_workflows VALUES ('bf61a1dcfe8ef96b6941809b7664d217', 4, '', 'open', 'open', false, 1798792292.260194, NULL, NULL, 221845392000, '{"id":"bf61a1dcfe8ef96b6941809b7664d217","version":4,"caller":"","name":"open","created_at":1798792292.260194,"changed_at":1798792292.260194,"deadline_at":221845392000.0,"operations":2,"succeeded":{"shop.card":1},"last_writes":{"shop":"acf6f300-8562-49e5-911f-af6401ec78d6"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.266377,"due_at":221845392000.0}');
INSERT INTO public.onceward_workflows VALUES ('994d24b44fd0b01b9f41460054855818', 2, '', 'reservation', 'open', false, 1798792292.279392, NULL, NULL, NULL, '{"id":"994d24b44fd0b01b9f41460054855818","version":2,"caller":"","name":"reservation","created_at":1798792292.279392,"changed_at":1798792292.279392,"operations":1,"succeeded":{"shop.seat":1},"last_writes":{"shop":"410400cf-dbab-4dab-bba5-2dd113e3924a"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.279392}');
INSERT INTO public.onceward_workflows VALUES ('3128b76d42a2a4ee910c7eb883e5cdc3', 4, '', 'children/child', 'committed', false, 1798792292.327763, '352e723cc9e8cf0bd835040aecf18951', NULL, NULL, '{"id":"3128b76d42a2a4ee910c7eb883e5cdc3","version":4,"caller":"","name":"children/child","state":"committed","created_at":1798792292.327763,"changed_at":1798792292.340928,"parent":"children","ancestors":["352e723cc9e8cf0bd835040aecf18951"],"root_id":"352e723cc9e8cf0bd835040aecf18951","operations":1,"succeeded":{"shop.card":1},"last_writes":{"shop":"97b3ac6f-c13e-4ab0-bd94-d0e4e7846cb9"},"successes":1,"last_successes":{"shop":1},"private":"4csCIh2u+/pnpYYEGyJdbABpxNL5ScStAkwUgUDatUI8L/8Y+PkDDUKuZryWdW7EzF2v5KtoTYcyGgJltR7LdQIXQfT3XW4nhrMxlUmlLz+P"}');
INSERT INTO public.onceward_workflows VALUES ('c61e45b81fa31acc14d605d49aea4a50', 4, '', 'old-value', 'open', false, 1798792292.287679, NULL, NULL, NULL, '{"id":"c61e45b81fa31acc14d605d49aea4a50","version":4,"caller":"","name":"old-value","created_at":1798792292.287679,"changed_at":1798792292.287679,"operations":2,"succeeded":{"shop.stock":1,"shop.setting":1},"last_writes":{"shop":"64541dd0-e970-4b7e-9837-e106cb67074c"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798792292.29924}');
INSERT INTO public.onceward_workflows VALUES ('9f23994b2e8f52215f646cd427004b06', 7, '', 'compensated', 'compensated', false, 1798792292.504775, NULL, NULL, NULL, '{"id":"9f23994b2e8f52215f646cd427004b06","version":7,"caller":"","name":"compensated","state":"compensated","created_at":1798792292.504775,"changed_at":1798792292.53646,"operations":2,"succeeded":{"shop.stock":0},"last_writes":{"shop":"b862e171-52e3-4ad8-8e9a-71159fda072b"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798792292.525073,"private":"4csCIkklyYBFYrksjm2gb9ak3M28RKT1ZU5UABB1eiZQFGC6FPIcpL5UvSEBO9iqxtRsV8QNSHF9smqbmw=="}');
INSERT INTO public.onceward_workflows VALUES ('352e723cc9e8cf0bd835040aecf18951', 8, '', 'children', 'open', false, 1798792292.310134, NULL, NULL, NULL, '{"id":"352e723cc9e8cf0bd835040aecf18951","version":8,"caller":"","name":"children","created_at":1798792292.310134,"changed_at":1798792292.310134,"descendants":{"count":1,"given_up":[]},"operations":2,"succeeded":{"shop.stock":2},"last_writes":{"shop":"4e5cb376-7bfe-40a2-a33f-4e370e406d8d"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798792292.358929}');
INSERT INTO public.onceward_workflows VALUES ('f04065a98e564ac0ed93aaefd9f0cc84', 3, '', NULL, 'open', false, 1798792292.650321, NULL, NULL, NULL, '{"id":"f04065a98e564ac0ed93aaefd9f0cc84","version":3,"caller":"","name":null,"created_at":1798792292.650321,"changed_at":1798792292.650321,"last_sent_at":1798792292.658892}');
INSERT INTO public.onceward_workflows VALUES ('652f02bb6d2fdc38f8fa9adfd40fc1c6', 4, '', 'webhook', 'failed', true, 1798792292.635296, NULL, NULL, NULL, '{"id":"652f02bb6d2fdc38f8fa9adfd40fc1c6","version":4,"caller":"","name":"webhook","state":"failed","needs_review":true,"created_at":1798792292.635296,"changed_at":1798792292.650321,"failed_while":"compensating","operations":1,"last_writes":{"shop":"58a6ad01-3692-4b09-8264-75b11adbd3bc"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.635296,"private":"4csCIsIZxSB06Bne09KGg97HFZamaxII/weBeXRS5cXdlgkTaOWIFEz5Zk+FlmefT9yl1i2Mjjlw95Ia5g04jL/XmIvi4/EckrHD0TER4z3r+BuqzHKaSjXyWuJOiKAG3Vskyy8Iy0ubpKf/lizKB/dXHDUMo+Mvebbx8dUhNtsvUNBfgV/XetNrugl9"}');
INSERT INTO public.onceward_workflows VALUES ('b59c3901ba658a5b07552ab162237e83', 3, '', 'restrictions', 'open', false, 1798792292.368612, NULL, NULL, NULL, '{"id":"b59c3901ba658a5b07552ab162237e83","version":3,"caller":"","name":"restrictions","created_at":1798792292.368612,"changed_at":1798792292.368612,"reversible_only":true,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"11fff428-8f4f-4570-b944-c04a034131f4"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.376205,"private":"4csCIjUCgDOK43QmBEGptikxLcO0hY+gS3yymUMd+eAlu6yGimTsPEbuoJ1fuOPu5/wRetw77cOqc+dmMTAztNa2s3fABKO5pIVVL4srbhDeNePZC8pta5rzfXld1YiV0ac/h9dgbAOX9ijOFxOK+SBRsTSaCBcim3wab3oSIw=="}');
INSERT INTO public.onceward_workflows VALUES ('3c58fe9ef34c4ef1d1674f6699398bdd', 3, '', 'pause', 'open', false, 1798792292.392909, NULL, NULL, NULL, '{"id":"3c58fe9ef34c4ef1d1674f6699398bdd","version":3,"caller":"","name":"pause","created_at":1798792292.392909,"changed_at":1798792292.392909,"paused":true,"operations":1,"last_writes":{"shop":"9909ddbe-fa4d-4961-b8e7-c558fef47bc0"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.392909}');
INSERT INTO public.onceward_workflows VALUES ('02f921c714d752bf7582c0f261f0e39a', 4, '', 'commit-approval', 'committing', true, 1798792292.414498, NULL, 'requested', NULL, '{"id":"02f921c714d752bf7582c0f261f0e39a","version":4,"caller":"","name":"commit-approval","state":"committing","needs_review":true,"created_at":1798792292.414498,"changed_at":1798792292.423879,"approval":"requested","operations":1,"succeeded":{"shop.card":1},"last_writes":{"shop":"eb671347-2bfd-4c52-94e1-d40260a4c512"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.414498}');
INSERT INTO public.onceward_workflows VALUES ('df799a5de6a022ff40a1f000c94becbd', 12, '', 'committed', 'committed', false, 1798792292.438077, NULL, NULL, NULL, '{"id":"df799a5de6a022ff40a1f000c94becbd","version":12,"caller":"","name":"committed","state":"committed","created_at":1798792292.438077,"changed_at":1798792292.493254,"operations":3,"succeeded":{"shop.card":1,"shop.receipt":1},"last_writes":{"shop":"ad8b5569-464f-43d4-b69f-049f5d6551c3"},"successes":3,"last_successes":{"shop":3},"late_successes":{"d63e44089d54":3},"last_sent_at":1798792292.485934}');
INSERT INTO public.onceward_workflows VALUES ('6a1d269ad1e01ff13e05a66a79e2a8b0', 12, '', 'failed-commit', 'failed', true, 1798792292.544413, NULL, NULL, NULL, '{"id":"6a1d269ad1e01ff13e05a66a79e2a8b0","version":12,"caller":"","name":"failed-commit","state":"failed","needs_review":true,"created_at":1798792292.544413,"changed_at":1798792292.598414,"failed_while":"committing","operations":3,"succeeded":{"shop.card":1},"last_writes":{"shop":"b9799abb-177f-4706-a56d-8cb081bdfd09"},"successes":2,"last_successes":{"shop":2},"last_sent_at":1798792292.587195,"private":"4csCIr/ZqvvUIDy9qHugl2+AsQE+AJp+tyJaKKeFXN3qX1SkzS1Nq+px6Wc8coErY/3iioa8OkXh4LU47K7NoRTlmRStWcBVAU1aLEI658ZALMPmDAXGXA5ysUpuRBhYAmc6ygRqFhsZjZxLfFXU6HSMf7Jw78GEnKk1oLYwWf0PeXockiRV3vIDfHY9/2h0dYwGbk3rfy67pMGG/0XWYb8z5r/GUQFP0zF5G08="}');
INSERT INTO public.onceward_workflows VALUES ('89421867b64a6e715c2cccc2ffa682cf', 3, '', NULL, 'open', false, 1798792292.598414, NULL, NULL, NULL, '{"id":"89421867b64a6e715c2cccc2ffa682cf","version":3,"caller":"","name":null,"created_at":1798792292.598414,"changed_at":1798792292.598414,"last_sent_at":1798792292.60592}');
INSERT INTO public.onceward_workflows VALUES ('2c9045390551abab8d093821bdbc907b', 2, 'agent', 'named-caller', 'open', false, 1798792292.674814, NULL, NULL, NULL, '{"id":"2c9045390551abab8d093821bdbc907b","version":2,"caller":"agent","name":"named-caller","created_at":1798792292.674814,"changed_at":1798792292.674814,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"894b59df-b332-480c-9b1c-660890eaa4d5"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792292.674814}');
INSERT INTO public.onceward_workflows VALUES ('43fd8f93240b658f9f3ecc26b817cd41', 2, '', 'provider-key', 'open', false, 1798792295.460193, NULL, NULL, NULL, '{"id":"43fd8f93240b658f9f3ecc26b817cd41","version":2,"caller":"","name":"provider-key","created_at":1798792295.460193,"changed_at":1798792295.460193,"operations":2,"last_writes":{"shop":"85b37e1b-8a6a-4dfc-8d54-156353bd9e12"},"last_sent_at":1798792295.475771}');
INSERT INTO public.onceward_workflows VALUES ('6e3864b731d0ebfb475e2bfe65ee98b7', 1, '', 'probe-finds', 'open', false, 1798792295.475771, NULL, NULL, NULL, '{"id":"6e3864b731d0ebfb475e2bfe65ee98b7","version":1,"caller":"","name":"probe-finds","created_at":1798792295.475771,"changed_at":1798792295.475771,"operations":1,"last_writes":{"shop":"d14bf289-4af3-4f5e-8639-43d30ba6d9fc"},"last_sent_at":1798792295.475771}');
INSERT INTO public.onceward_workflows VALUES ('776d80748e2f85956d949d04f032c030', 1, '', 'lapsed-provider-key', 'open', false, 1798792295.475771, NULL, NULL, NULL, '{"id":"776d80748e2f85956d949d04f032c030","version":1,"caller":"","name":"lapsed-provider-key","created_at":1798792295.475771,"changed_at":1798792295.475771,"operations":1,"last_writes":{"shop":"59da4a96-51e0-4a0b-950e-3e525f4e945f"},"last_sent_at":1798792295.475771}');
INSERT INTO public.onceward_workflows VALUES ('7a2734851e3ee092462114d0a90aa000', 3, '', 'line', 'open', false, 1798792295.505044, NULL, NULL, NULL, '{"id":"7a2734851e3ee092462114d0a90aa000","version":3,"caller":"","name":"line","created_at":1798792295.505044,"changed_at":1798792295.505044,"operations":3,"last_writes":{"shop":"77de7836-7716-45f9-a808-963e2aedf7b9"},"last_in_line":"77de7836-7716-45f9-a808-963e2aedf7b9","last_sent_at":1798792295.522212}');
INSERT INTO public.onceward_workflows VALUES ('8133b45729cdbb2cfe6ca7d0b048d6e9', 11, '', 'compensating', 'compensating', false, 1798792295.63018, NULL, NULL, NULL, '{"id":"8133b45729cdbb2cfe6ca7d0b048d6e9","version":11,"caller":"","name":"compensating","state":"compensating","created_at":1798792295.63018,"changed_at":1798792295.808215,"operations":6,"succeeded":{"shop.stock":2},"last_writes":{"shop":"2224f71d-afca-4e05-aeaf-cf7d7a47d543"},"successes":4,"last_successes":{"shop":4},"late_successes":{"2d02ec30d245":4},"last_sent_at":1798792296.057925,"private":"4csCIjlTCJjgSwdl47gH885jGHYhF8dMBKE13dm717FPuSTbhIG6JTRzXJ/FrZVUsY+L0nVtTyDrpTAG6w=="}');
INSERT INTO public.onceward_workflows VALUES ('1bea9fbe6f6a503a19d78c2098ca0cbd', 10, '', 'committing', 'committing', false, 1798792295.542893, NULL, NULL, NULL, '{"id":"1bea9fbe6f6a503a19d78c2098ca0cbd","version":10,"caller":"","name":"committing","state":"committing","created_at":1798792295.542893,"changed_at":1798792295.591175,"operations":5,"succeeded":{"shop.card":2},"last_writes":{"shop":"3869d8c4-e1c5-4fe9-9bac-36e553eddceb"},"successes":3,"last_successes":{"shop":3},"last_sent_at":1798792295.726123}');
INSERT INTO public.onceward_workflows VALUES ('4d29e251470c8d0f2f0ec0f1efd83d2f', 3, '', 'probe-finds-nothing', 'open', false, 1798792295.475771, NULL, NULL, NULL, '{"id":"4d29e251470c8d0f2f0ec0f1efd83d2f","version":3,"caller":"","name":"probe-finds-nothing","created_at":1798792295.475771,"changed_at":1798792295.475771,"operations":1,"last_writes":{"shop":"33633a93-dd6f-472b-b958-6b6cac0c098b"},"last_sent_at":1798792295.475771}');
INSERT INTO public.onceward_workflows VALUES ('8666a8de0d048625eaf65ac5c67bf877', 7, '', 'running-plan', 'open', false, 1798792295.868376, NULL, NULL, NULL, '{"id":"8666a8de0d048625eaf65ac5c67bf877","version":7,"caller":"","name":"running-plan","created_at":1798792295.868376,"changed_at":1798792295.957476,"plan":"8666a8de0d048625eaf65ac5c67bf877/plan/7c8537a946178433","plan_operations":["e56d7ece-34c5-4afa-89b8-9a4793fc080d"],"running":true,"operations":1,"last_writes":{"shop":"e56d7ece-34c5-4afa-89b8-9a4793fc080d"},"last_in_line":"e56d7ece-34c5-4afa-89b8-9a4793fc080d","last_sent_at":1798792296.160026}');
INSERT INTO public.onceward_workflows VALUES ('d0f990986ec437cc1c0a45d76d61c8f9', 3, '', 'deadline', 'open', false, 1798792296.096098, NULL, NULL, 1798792305.183708, '{"id":"d0f990986ec437cc1c0a45d76d61c8f9","version":3,"caller":"","name":"deadline","created_at":1798792296.096098,"changed_at":1798792296.096098,"deadline_at":1798792305.183708,"operations":1,"succeeded":{"shop.stock":1},"last_writes":{"shop":"75922441-4c9a-44a8-a6bc-d4c7ef31fa52"},"successes":1,"last_successes":{"shop":1},"last_sent_at":1798792296.096098,"due_at":1798792305.183708}');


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

CREATE INDEX onceward_terms_by_operation ON public.onceward_terms USING btree (created_at, id_start);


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


