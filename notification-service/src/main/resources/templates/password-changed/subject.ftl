Your ${shop.name} password was changed
