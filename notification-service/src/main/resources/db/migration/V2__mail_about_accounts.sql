-- What a mail is about: an order, or else an account, a reset link or a change of password.
alter table notification rename order_id to topic;
alter table notification add about_order boolean not null default true;
