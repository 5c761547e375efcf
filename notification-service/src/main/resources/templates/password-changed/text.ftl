<#import "/parts/text.ftl" as layout>
<@layout.page>
The password of your account ${email} was changed on ${time}.

If that was you, there is nothing more to do.

If it was not, someone else can sign in as you. Make sure that only you can read this mailbox, reset the password again, and tell us at once.
</@layout.page>
