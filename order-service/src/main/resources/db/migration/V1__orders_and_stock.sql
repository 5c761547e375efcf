create table orders (
  id              uuid primary key,
  status          text not null,
  payment_status  text not null default 'UNPAID',
  version         integer not null default 1,
  reference       text collate "C",
  email_key       text collate "C" not null,  -- the customer's address in lower case
  idempotency_key text collate "C",
  fingerprint     text,                       -- of the request that used the key
  details         text not null,              -- OrderDetails as JSON, kept as it was written
  reason          text,                       -- Rejection as JSON
  reservation     text,                       -- JSON: the quantity held of each tracked SKU
  created_at      timestamptz not null
);

create unique index orders_by_idempotency_key on orders (idempotency_key)
  where idempotency_key is not null;
create unique index orders_by_reference on orders (reference)
  where reference is not null;
create index orders_by_email on orders (email_key, id);
create index orders_by_status on orders (status, id);

-- Only tracked SKUs have a row. on_hand may fall below reserved: the warehouse's count is the truth.
create table stock (
  sku      text collate "C" primary key,
  on_hand  bigint not null check (on_hand >= 0),
  reserved bigint not null default 0 check (reserved >= 0)
) with (fillfactor = 70);
