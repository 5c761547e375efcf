create table if not exists orders (
  id          uuid primary key,
  request_key text not null unique,
  email       text not null,
  name        text,
  lines       text not null,
  status      text not null default 'PLACED',
  created_at  timestamptz not null default now()
);

create table if not exists stock (sku text primary key, available bigint not null);

create table if not exists sent (
  order_id  uuid primary key,
  recipient text not null,
  sent_at   timestamptz not null default now()
);
