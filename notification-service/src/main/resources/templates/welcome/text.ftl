<#import "/parts/text.ftl" as layout>
<@layout.page>
Your account is ready. Sign in with ${email} and the password that you chose.

If you did not open this account, please tell us.
</@layout.page>
