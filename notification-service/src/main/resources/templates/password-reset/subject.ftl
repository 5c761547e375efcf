Reset your ${shop.name} password
