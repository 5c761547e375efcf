alter table orders
  drop reservation,
  add payments   text,         -- JSON, absent while there are none
  add shipments  text,         -- the same
  add pay_by     timestamptz,  -- only while the order awaits payment
  add changed_at timestamptz;  -- absent until its first change

-- Cancelled orders may share a reference with each other and with one that is not.
drop index orders_by_reference;
create unique index orders_by_reference
  on orders (reference, (case when status = 'CANCELLED' then id end)) nulls not distinct
  where reference is not null;
create index orders_by_deadline on orders (pay_by) where pay_by is not null;
create index orders_by_payment_status on orders (payment_status, id) where payment_status <> 'UNPAID';

-- An untracked SKU has no count, but its open orders are summed all the same: its first count must
-- not be sold again.
alter table stock
  alter on_hand drop not null,
  add counted_at timestamptz;  -- the asOf of the last count, if it stated one

insert into stock (sku, reserved)
select line ->> 'sku', sum((line ->> 'quantity')::bigint)
from orders, json_array_elements(details::json -> 'lines') as line
where status = 'CONFIRMED'
group by 1
on conflict (sku) do update set reserved = excluded.reserved;

-- What has left the warehouse lately, to be subtracted from a count that was taken before.
create table stock_issue (
  sku       text collate "C" not null,
  quantity  bigint not null,
  issued_at timestamptz not null default clock_timestamp()
);

create index stock_issue_by_time on stock_issue (issued_at);
