-- The built-in account store.
create table account (
  id            uuid primary key,
  email         text not null,
  -- The address in lower case.
  lookup        text collate "C" not null unique,
  password_hash text not null,
  version       integer not null default 1,
  created_at    timestamptz not null default now()
);

create table reset_token (
  hash        text collate "C" primary key,
  account_id  text collate "C" not null,
  -- What was looked up, and a digest of the account that it found.
  address     text not null,
  fingerprint text not null,
  expires_at  timestamptz not null,
  used        boolean not null default false
);
create index reset_token_by_account on reset_token (account_id);
create index reset_token_by_expiry on reset_token (expires_at);

-- Resets that have used their tokens up and have not yet heard from the account store.
create table password_change (
  account_id     text collate "C" primary key,
  id             uuid not null,
  email          text not null,
  correlation_id text not null,
  begun_at       timestamptz not null,
  abandoned_at   timestamptz not null
);
create index password_change_by_deadline on password_change (abandoned_at);

-- Rate limits. A row says when a client or an address will have its whole allowance again.
create table allowance (
  name    text collate "C" primary key,
  full_at timestamptz not null
);
create index allowance_by_refill on allowance (full_at);
