Your ${shop.name} password may have changed
