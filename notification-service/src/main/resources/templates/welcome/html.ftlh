<#import "/parts/html.ftlh" as layout>
<@layout.page title="Welcome to ${shop.name}" preview="Your account is ready.">
<p>Your account is ready. Sign in with <b>${email}</b> and the password that you chose.</p>
<p>If you did not open this account, please tell us.</p>
</@layout.page>
